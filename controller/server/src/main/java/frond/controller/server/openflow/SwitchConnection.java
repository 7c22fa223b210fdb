package frond.controller.server.openflow;

import static frond.controller.core.wire.FlowMessages.FACTORY;

import frond.controller.api.DeviceService;
import frond.controller.api.Futures;
import frond.controller.api.Log;
import frond.controller.api.net.Device;
import frond.controller.api.net.Port;
import frond.controller.api.packet.InboundPacket;
import frond.controller.core.Core;
import frond.controller.core.wire.OpenFlowDatapath;
import frond.controller.core.wire.Reports;
import frond.controller.server.openflow.MessageDecoder.Hello;
import frond.controller.server.openflow.MessageDecoder.ProtocolViolation;
import frond.controller.server.openflow.MessageReader.Received;
import frond.controller.server.openflow.MessageReader.Refused;
import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.PortNumber;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.DecoderException;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.projectfloodlight.openflow.protocol.OFDescStatsReply;
import org.projectfloodlight.openflow.protocol.OFEchoRequest;
import org.projectfloodlight.openflow.protocol.OFFeaturesReply;
import org.projectfloodlight.openflow.protocol.OFFlowRemoved;
import org.projectfloodlight.openflow.protocol.OFHelloFailedCode;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFPacketIn;
import org.projectfloodlight.openflow.protocol.OFPortDescStatsReply;
import org.projectfloodlight.openflow.protocol.OFPortReason;
import org.projectfloodlight.openflow.protocol.OFPortStatus;
import org.projectfloodlight.openflow.types.U32;

/** One peer, from its handshake to its end. Whatever it does wrong ends only this connection. */
@SuppressWarnings("FutureReturnValueIgnored") // channelInactive follows up a close
final class SwitchConnection extends ChannelInboundHandlerAdapter {
  private static final int MAX_PORTS = 4096;
  private static final int MAX_ERRORS_LOGGED = 10;
  private static final int IDLE_SECONDS = 3;
  private static final int RIVALLED_IDLE_SECONDS = 2;

  private static final OFDescStatsReply NO_DESCRIPTION = FACTORY.buildDescStatsReply().build();

  private final Channel channel;
  private final Core core;
  private final LinkDiscovery discovery;
  private final Map<DeviceId, SwitchConnection> switches;
  private final int idleSeconds;
  private final Log log;
  private final Exchanges exchanges;
  private final PacketInGate gate;
  private final InetAddress machine;
  private final String address;
  private final Map<PortNumber, Port> ports = new HashMap<>();
  private @Nullable DeviceId id; // null until the handshake is over
  private @Nullable DeviceId auxiliaryOf; // null for a main connection
  private int ageSeconds;
  private int silentSeconds;
  private int errorsLogged;
  private boolean portsLeftOut;
  private boolean rivalled;
  private boolean dropped;

  /** Once its handshake is over, the connection enters itself in {@code switches}. */
  SwitchConnection(
      Channel channel,
      Core core,
      LinkDiscovery discovery,
      Map<DeviceId, SwitchConnection> switches,
      int idleSeconds) {
    this.channel = channel;
    this.core = core;
    this.discovery = discovery;
    this.switches = switches;
    this.idleSeconds = idleSeconds;
    log = core.services().log();
    exchanges = new Exchanges(channel);
    gate = new PacketInGate(log);
    InetSocketAddress remote = (InetSocketAddress) channel.remoteAddress();
    machine = remote.getAddress();
    address = NetUtil.toSocketAddressString(remote);
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    exchanges.post(FACTORY.hello(List.of(FACTORY.helloElemVersionbitmap(List.of(U32.of(1 << 4))))));
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object decoded) {
    if (dropped) {
      return;
    }
    silentSeconds = 0;
    rivalled = false;
    if (decoded instanceof Hello hello) {
      greet(hello);
    } else if (decoded instanceof Received received) {
      handle(received.message(), received.bytes());
    } else if (decoded instanceof Refused refused
        && !exchanges.refuse(refused.xid(), refused.error())) {
      warnSparingly(name() + " reports " + refused.error());
    }
  }

  private void greet(Hello hello) {
    if (!hello.speaks13()) {
      exchanges.post(
          FACTORY
              .errorMsgs()
              .buildHelloFailedErrorMsg()
              .setCode(OFHelloFailedCode.INCOMPATIBLE)
              .build());
      drop(
          "offers OpenFlow version 0x%02x but not 1.3 (in Mininet: --switch ovs,protocols=OpenFlow13)"
              .formatted(hello.version()));
      return;
    }
    ask(FACTORY.featuresRequest(), OFFeaturesReply.class, features -> describe(features.get(0)));
  }

  private void describe(OFFeaturesReply features) {
    DeviceId claimed = new DeviceId(features.getDatapathId().getLong());
    if (features.getAuxiliaryId().getValue() != 0) {
      auxiliaryOf = claimed;
      return;
    }
    // A switch that will not describe itself can still forward.
    CompletableFuture<OFDescStatsReply> about =
        exchanges
            .exchange(List.of(FACTORY.buildDescStatsRequest().build()))
            .thenApply(parts -> (OFDescStatsReply) parts.get(0))
            .exceptionally(refused -> NO_DESCRIPTION);
    ports.clear();
    ask(
        FACTORY.buildPortDescStatsRequest().build(),
        OFPortDescStatsReply.class,
        parts -> {
          // A port-status message that came meanwhile is at least as new as this list.
          parts.stream()
              .flatMap(part -> part.getEntries().stream())
              .map(Reports::port)
              .filter(port -> hasRoomFor(port.number()))
              .forEach(port -> ports.putIfAbsent(port.number(), port));
          join(Reports.device(claimed, about.getNow(NO_DESCRIPTION)));
        });
  }

  private <R> void ask(OFMessage request, Class<R> replyType, Consumer<List<R>> then) {
    Futures.whenDone(
        exchanges.exchange(List.of(request)),
        core.services().thread(),
        parts -> {
          if (!parts.stream().allMatch(replyType::isInstance)) {
            drop("answered the handshake with " + parts.get(0).getType());
          } else if (channel.isActive()) {
            then.accept(parts.stream().map(replyType::cast).toList());
          }
        },
        reason -> drop("failed the handshake: " + reason));
  }

  private void join(Device device) {
    SwitchConnection holder = switches.putIfAbsent(device.id(), this);
    if (holder != null) {
      drop("repeats the datapath id %s, which %s has".formatted(device.id(), holder.address));
      // If the switch has restarted, its old connection is dead and must make way for its next try.
      holder.rivalled = true;
      holder.silentSeconds = 0;
      holder.exchanges.post(FACTORY.echoRequest(new byte[0]));
      return;
    }
    id = device.id();
    log.info("switch %s connected from %s".formatted(id, address));
    core.deviceConnected(device, ports.values(), new OpenFlowDatapath(exchanges));
  }

  private void handle(OFMessage message, int bytes) {
    if (message instanceof OFPacketIn packetIn) {
      mainConnection().ifPresent(main -> main.receive(packetIn));
    } else if (message instanceof OFFlowRemoved removed && id != null) {
      core.ruleRemoved(id, removed.getCookie().getValue());
    } else if (message instanceof OFEchoRequest echo) {
      exchanges.post(
          FACTORY.buildEchoReply().setXid(echo.getXid()).setData(echo.getData()).build());
    } else if (message instanceof OFPortStatus status) {
      updatePort(Reports.port(status.getDesc()), status.getReason() == OFPortReason.DELETE);
    } else {
      exchanges.accept(message, bytes);
    }
  }

  /** This one, or the one that it is auxiliary to, which must come from the same machine. */
  private Optional<SwitchConnection> mainConnection() {
    if (auxiliaryOf == null) {
      return id == null ? Optional.empty() : Optional.of(this);
    }
    return Optional.ofNullable(switches.get(auxiliaryOf))
        .filter(main -> main.machine.equals(machine));
  }

  private void warnSparingly(String warning) {
    if (errorsLogged < MAX_ERRORS_LOGGED) {
      errorsLogged++;
      log.warn(warning);
    }
  }

  private void receive(OFPacketIn packetIn) {
    Reports.packet(Objects.requireNonNull(id), packetIn)
        .filter(packet -> ports.containsKey(packet.receivedFrom().port()))
        .ifPresentOrElse(this::receive, () -> gate.countUnusable(name()));
  }

  private void receive(InboundPacket packet) {
    if (!gate.admits(packet)) {
      return;
    }
    if (packet.frame().type() == Frame.LLDP) {
      discovery.received(packet);
    } else {
      core.packetReceived(packet);
    }
  }

  private void updatePort(Port port, boolean deleted) {
    if (deleted) {
      ports.remove(port.number());
      gate.forget(port.number());
    } else if (hasRoomFor(port.number())) {
      ports.put(port.number(), port);
    } else {
      return;
    }
    if (id == null) {
      return;
    }
    ConnectPoint point = new ConnectPoint(id, port.number());
    if (deleted) {
      core.portRemoved(point);
      return;
    }
    DeviceService devices = core.services().devices();
    boolean wasUp = devices.isEnabled(point);
    core.portUpdated(id, port);
    if (port.enabled() && !wasUp) {
      discovery.portCameUp(point);
    }
  }

  private boolean hasRoomFor(PortNumber port) {
    boolean room = ports.size() < MAX_PORTS || ports.containsKey(port);
    if (!room && !portsLeftOut) {
      portsLeftOut = true;
      log.warn(name() + " has more than " + MAX_PORTS + " ports; the rest are not used");
    }
    return room;
  }

  /** Time is counted in ticks, so that a controller that stalls does not blame its switches. */
  void tick() {
    ageSeconds++;
    silentSeconds++;
    boolean serving = mainConnection().isPresent();
    if (!serving && ageSeconds > idleSeconds) {
      drop(
          auxiliaryOf == null
              ? "did not finish the handshake in " + idleSeconds + " s"
              : "is auxiliary to " + auxiliaryOf + ", which is not connected from there");
    } else if (silentSeconds > (rivalled ? RIVALLED_IDLE_SECONDS : idleSeconds)) {
      drop("has been silent for " + (silentSeconds - 1) + " s");
    } else if (exchanges.tick() > 2 * idleSeconds) {
      drop("has left a request unanswered for " + 2 * idleSeconds + " s");
    } else if (serving && silentSeconds >= Math.min(IDLE_SECONDS, idleSeconds / 2)) {
      exchanges.post(FACTORY.echoRequest(new byte[0]));
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (cause instanceof IOException) {
      channel.close();
    } else if (cause instanceof DecoderException) {
      drop(cause instanceof ProtocolViolation ? "" + cause.getMessage() : "caused " + cause);
    } else {
      // The message was sound, and an application's fault is not the switch's.
      warnSparingly("internal error on a message from " + name() + ": " + cause);
    }
  }

  private void drop(String offence) {
    if (!dropped) {
      dropped = true;
      log.warn(name() + " " + offence + "; disconnected");
      channel.close();
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    exchanges.failAll();
    if (id != null) {
      switches.remove(id);
      core.deviceDisconnected(id);
      if (!dropped) {
        log.info(name() + " disconnected");
      }
    }
  }

  private String name() {
    return id == null ? "the peer at " + address : "switch " + id;
  }
}
