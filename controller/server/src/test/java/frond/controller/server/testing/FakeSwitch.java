package frond.controller.server.testing;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.projectfloodlight.openflow.exceptions.OFParseError;
import org.projectfloodlight.openflow.protocol.OFControllerRole;
import org.projectfloodlight.openflow.protocol.OFEchoRequest;
import org.projectfloodlight.openflow.protocol.OFFactories;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFFlowMod;
import org.projectfloodlight.openflow.protocol.OFFlowModFailedCode;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.OFFlowStatsRequest;
import org.projectfloodlight.openflow.protocol.OFGroupDescStatsEntry;
import org.projectfloodlight.openflow.protocol.OFGroupMod;
import org.projectfloodlight.openflow.protocol.OFGroupModCommand;
import org.projectfloodlight.openflow.protocol.OFGroupModFailedCode;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFPacketInReason;
import org.projectfloodlight.openflow.protocol.OFPacketOut;
import org.projectfloodlight.openflow.protocol.OFPortDesc;
import org.projectfloodlight.openflow.protocol.OFPortReason;
import org.projectfloodlight.openflow.protocol.OFPortState;
import org.projectfloodlight.openflow.protocol.OFStatsReplyFlags;
import org.projectfloodlight.openflow.protocol.OFStatsRequest;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.protocol.action.OFActionOutput;
import org.projectfloodlight.openflow.protocol.match.MatchField;
import org.projectfloodlight.openflow.types.DatapathId;
import org.projectfloodlight.openflow.types.MacAddress;
import org.projectfloodlight.openflow.types.OFAuxId;
import org.projectfloodlight.openflow.types.OFBufferId;
import org.projectfloodlight.openflow.types.OFGroup;
import org.projectfloodlight.openflow.types.OFPort;
import org.projectfloodlight.openflow.types.TableId;
import org.projectfloodlight.openflow.types.U64;

/**
 * An OpenFlow 1.3 switch with four ports, on a real socket. It stores rules without running them:
 * whatever enters a port goes to the controller.
 */
public final class FakeSwitch implements AutoCloseable {
  /** What it does with a rule or a group to add. */
  public enum Conduct {
    OBEYS,
    REFUSES,
    /** Says nothing, and stores nothing. */
    FORGETS,
    /** Obeys, but answers no barrier. */
    SKIPS_BARRIERS,
    /** Answers nothing at all any more. */
    HANGS
  }

  /** What every port reports as received. */
  public static final long PACKETS_RECEIVED = 42;

  private static final OFFactory OF = OFFactories.getFactory(OFVersion.OF_13);

  private final long dpid;
  private final Map<List<Object>, OFFlowStatsEntry> rules = new ConcurrentHashMap<>();
  private final Map<OFGroup, OFGroupDescStatsEntry> groups = new ConcurrentHashMap<>();
  private final Map<Integer, Consumer<byte[]>> cables = new ConcurrentHashMap<>();
  private final Map<Integer, List<byte[]>> sent = new ConcurrentHashMap<>();
  private final Set<Integer> down = ConcurrentHashMap.newKeySet();
  private volatile List<byte[]> foreignRules = List.of();
  private volatile Conduct conduct = Conduct.OBEYS;
  private volatile int auxiliaryId;
  private volatile Socket socket = new Socket();

  public FakeSwitch(long dpid) {
    this.dpid = dpid;
  }

  /** Connects, or connects again with the rules that it has. */
  public FakeSwitch connect(InetSocketAddress controller) {
    try {
      Socket opened = new Socket(controller.getAddress(), controller.getPort());
      opened.setTcpNoDelay(true);
      socket = opened;
      send(OF.buildHello().build());
      Thread reader = new Thread(() -> serve(opened), "switch-" + dpid);
      reader.setDaemon(true);
      reader.start();
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Makes its connections auxiliary to that of another with its id. */
  public FakeSwitch auxiliary() {
    auxiliaryId = 1;
    return this;
  }

  public static void cable(FakeSwitch a, int portA, FakeSwitch b, int portB) {
    a.cables.put(portA, frame -> b.receive(portB, frame));
    b.cables.put(portB, frame -> a.receive(portA, frame));
  }

  /** Takes the cable out of this end without any report. */
  public void unplug(int port) {
    cables.remove(port);
  }

  public void behave(Conduct newConduct) {
    conduct = newConduct;
  }

  public boolean isConnected() {
    return !socket.isClosed();
  }

  public List<OFFlowStatsEntry> rulesOf(long cookie) {
    return rules.values().stream().filter(rule -> rule.getCookie().getValue() == cookie).toList();
  }

  /** Whole parts of a reply, which it sends first whenever it is asked for everyone's rules. */
  public void holdForeignRules(List<byte[]> parts) {
    foreignRules = parts;
  }

  public void loseRules() {
    rules.clear();
  }

  /** The frames that it has sent out of a port. */
  public List<byte[]> sentOutOf(int port) {
    return sent.computeIfAbsent(port, absent -> new CopyOnWriteArrayList<>());
  }

  /** A frame enters a port. */
  public void receive(int port, byte[] frame) {
    if (!down.contains(port)) {
      send(
          OF.buildPacketIn()
              .setBufferId(OFBufferId.NO_BUFFER)
              .setTotalLen(frame.length)
              .setReason(OFPacketInReason.ACTION)
              .setTableId(TableId.ZERO)
              .setCookie(U64.ZERO)
              .setMatch(OF.buildMatch().setExact(MatchField.IN_PORT, OFPort.of(port)).build())
              .setData(frame)
              .build());
    }
  }

  public void setPort(int port, boolean up) {
    if (up) {
      down.remove(port);
    } else {
      down.add(port);
    }
    send(OF.buildPortStatus().setReason(OFPortReason.MODIFY).setDesc(port(port)).build());
  }

  private OFPortDesc port(int number) {
    return OF.buildPortDesc()
        .setPortNo(OFPort.of(number))
        .setName("s" + dpid + "-eth" + number)
        .setHwAddr(MacAddress.of((0x0aL << 40) | (dpid << 8) | number))
        .setState(Set.of(down.contains(number) ? OFPortState.LINK_DOWN : OFPortState.LIVE))
        .build();
  }

  private void serve(Socket connection) {
    try (connection) {
      DataInputStream in = new DataInputStream(connection.getInputStream());
      while (true) {
        int start = in.readInt();
        ByteBuf bytes =
            Unpooled.buffer().writeInt(start).writeBytes(in.readNBytes((start & 0xffff) - 4));
        // A controller may say hello in a later version than it goes on in.
        if (conduct != Conduct.HANGS && bytes.getByte(1) != 0) {
          handle(OF.getReader().readFrom(bytes));
        }
      }
    } catch (IOException closed) {
      return;
    } catch (OFParseError e) {
      throw new AssertionError("the controller sent a malformed message", e);
    }
  }

  private void handle(OFMessage message) {
    switch (message.getType()) {
      case ECHO_REQUEST ->
          reply(message, OF.buildEchoReply().setData(((OFEchoRequest) message).getData()));
      case FEATURES_REQUEST ->
          reply(
              message,
              OF.buildFeaturesReply()
                  .setDatapathId(DatapathId.of(dpid))
                  .setNTables((short) 254)
                  .setAuxiliaryId(OFAuxId.of(auxiliaryId)));
      case GET_CONFIG_REQUEST -> reply(message, OF.buildGetConfigReply().setMissSendLen(0xffff));
      case ROLE_REQUEST ->
          reply(message, OF.buildRoleReply().setRole(OFControllerRole.ROLE_MASTER));
      case BARRIER_REQUEST -> {
        if (conduct != Conduct.SKIPS_BARRIERS) {
          reply(message, OF.buildBarrierReply());
        }
      }
      case STATS_REQUEST -> report((OFStatsRequest<?>) message);
      case FLOW_MOD -> modify((OFFlowMod) message);
      case GROUP_MOD -> modify((OFGroupMod) message);
      case PACKET_OUT -> output((OFPacketOut) message);
      default -> {}
    }
  }

  private void report(OFStatsRequest<?> request) {
    switch (request.getStatsType()) {
      case DESC -> reply(request, OF.buildDescStatsReply().setMfrDesc("frond").setHwDesc("fake"));
      case TABLE_FEATURES -> reply(request, OF.buildTableFeaturesStatsReply());
      case GROUP_FEATURES ->
          reply(
              request,
              OF.buildGroupFeaturesStatsReply()
                  .setTypes(0b1111)
                  .setMaxGroupsSelect(64)
                  .setMaxGroupsFf(64));
      case GROUP_DESC ->
          reply(request, OF.buildGroupDescStatsReply().setEntries(List.copyOf(groups.values())));
      case GROUP -> reply(request, OF.buildGroupStatsReply());
      case PORT_DESC ->
          reply(
              request,
              OF.buildPortDescStatsReply()
                  .setEntries(IntStream.rangeClosed(1, 4).mapToObj(this::port).toList()));
      case PORT ->
          reply(
              request,
              OF.buildPortStatsReply()
                  .setEntries(
                      List.of(
                          OF.buildPortStatsEntry()
                              .setPortNo(OFPort.of(1))
                              .setRxPackets(U64.of(PACKETS_RECEIVED))
                              .build())));
      case FLOW -> {
        if (((OFFlowStatsRequest) request).getCookieMask().equals(U64.ZERO)) {
          for (byte[] part : foreignRules) {
            sendBytes(ByteBuffer.wrap(part.clone()).putInt(4, (int) request.getXid()).array());
          }
        }
        for (OFFlowStatsEntry rule : rules.values()) {
          reply(
              request,
              OF.buildFlowStatsReply()
                  .setEntries(List.of(rule))
                  .setFlags(Set.of(OFStatsReplyFlags.REPLY_MORE)));
        }
        reply(request, OF.buildFlowStatsReply());
      }
      default -> {}
    }
  }

  private void modify(OFFlowMod change) {
    List<Object> key = List.of(change.getTableId(), change.getPriority(), change.getMatch());
    switch (change.getCommand()) {
      case DELETE -> rules.clear();
      case DELETE_STRICT -> rules.remove(key);
      default -> {
        if (conduct == Conduct.REFUSES) {
          reply(
              change,
              OF.errorMsgs().buildFlowModFailedErrorMsg().setCode(OFFlowModFailedCode.TABLE_FULL));
        } else if (conduct != Conduct.FORGETS) {
          rules.put(
              key,
              OF.buildFlowStatsEntry()
                  .setCookie(change.getCookie())
                  .setTableId(change.getTableId())
                  .setPriority(change.getPriority())
                  .setIdleTimeout(change.getIdleTimeout())
                  .setHardTimeout(change.getHardTimeout())
                  .setMatch(change.getMatch())
                  .setInstructions(change.getInstructions())
                  .build());
        }
      }
    }
  }

  private void modify(OFGroupMod change) {
    if (change.getCommand() == OFGroupModCommand.DELETE) {
      groups.remove(change.getGroup());
    } else if (conduct == Conduct.REFUSES) {
      reply(
          change,
          OF.errorMsgs().buildGroupModFailedErrorMsg().setCode(OFGroupModFailedCode.OUT_OF_GROUPS));
    } else if (conduct != Conduct.FORGETS) {
      groups.put(
          change.getGroup(),
          OF.buildGroupDescStatsEntry()
              .setGroup(change.getGroup())
              .setGroupType(change.getGroupType())
              .setBuckets(change.getBuckets())
              .build());
    }
  }

  private void output(OFPacketOut packet) {
    packet.getActions().stream()
        .map(action -> ((OFActionOutput) action).getPort().getPortNumber())
        .filter(port -> !down.contains(port))
        .forEach(
            port -> {
              sentOutOf(port).add(packet.getData());
              cables.getOrDefault(port, nowhere -> {}).accept(packet.getData());
            });
  }

  private void reply(OFMessage request, OFMessage.Builder reply) {
    send(reply.setXid(request.getXid()).build());
  }

  private void send(OFMessage message) {
    ByteBuf bytes = Unpooled.buffer();
    message.writeTo(bytes);
    sendBytes(ByteBufUtil.getBytes(bytes));
  }

  /** Sends anything at all. With no connection, it is lost. */
  public synchronized void sendBytes(byte[] bytes) {
    try {
      socket.getOutputStream().write(bytes);
    } catch (IOException closed) {
      close();
    }
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
