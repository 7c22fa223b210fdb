package frond.openflow.emulated.datapath;

import static frond.openflow.testing.OpenFlow.OF;
import static org.assertj.core.api.Assertions.assertThat;

import frond.openflow.emulated.datapath.Session.ControlChannel;
import frond.openflow.flow.Frame;
import frond.openflow.net.PortNumber;
import frond.openflow.table.Egress;
import frond.openflow.testing.OpenFlow;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.OFFlowStatsReply;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.types.OFGroup;

/** A switch with ports 1 to 3 that has been greeted, and all that comes out of it. */
final class Bench implements ControlChannel, Datapath.Listener {
  final Datapath datapath = new Datapath(0xabc, "Denver", this);
  final List<Egress> emitted = new ArrayList<>();
  int ruleChanges;

  private final List<ByteBuf> unread = new ArrayList<>();
  private final Session session;

  Bench() {
    for (int number = 1; number <= 3; number++) {
      datapath.add(
          new Port(PortNumber.of(number), "eth" + number, 0x0200_0000_0000L + number, 10e9));
    }
    session = datapath.connect(this);
    ask(OF.buildHello().build());
    ask(OF.featuresRequest());
  }

  List<ByteBuf> ask(ByteBuf request) {
    assertThat(session.admits(request)).isTrue();
    session.receive(request);
    List<ByteBuf> replies = List.copyOf(unread);
    unread.clear();
    return replies;
  }

  /** The replies, after whatever the switch has said unasked. */
  List<OFMessage> ask(OFMessage request) {
    return ask(OpenFlow.encode(request)).stream().map(OpenFlow::decode).toList();
  }

  <R> R ask(OFMessage request, Class<R> replyType) {
    List<OFMessage> replies = ask(request);
    assertThat(replies).singleElement().returns(request.getXid(), OFMessage::getXid);
    return replyType.cast(replies.get(0));
  }

  /** Sends a message that draws no answer. */
  void tell(OFMessage.Builder request) {
    assertThat(ask(request.build())).isEmpty();
  }

  /** What the switch has said unasked. */
  List<OFMessage> notices() {
    return ask(OF.echoReply(new byte[0]));
  }

  List<OFFlowStatsEntry> rules() {
    return ask(OF.buildFlowStatsRequest().setOutGroup(OFGroup.ANY).build()).stream()
        .flatMap(part -> ((OFFlowStatsReply) part).getEntries().stream())
        .toList();
  }

  List<Egress> receive(int port, Frame frame) {
    List<Egress> egresses = datapath.receive(datapath.port(PortNumber.of(port)), frame);
    emit(datapath, egresses);
    return egresses;
  }

  List<Integer> portsFor(int port, Frame frame) {
    return receive(port, frame).stream().map(egress -> egress.port().bits()).toList();
  }

  @Override
  public void send(ByteBuf message) {
    unread.add(message);
  }

  @Override
  public boolean hasRoom() {
    return true;
  }

  @Override
  public void fail(String offence) {
    throw new AssertionError(offence);
  }

  @Override
  public void emit(Datapath from, List<Egress> egresses) {
    for (Egress egress : egresses) {
      if (egress.isForController()) {
        from.sendToController(egress);
      } else {
        from.port(egress.port()).countSent(egress);
        emitted.add(egress);
      }
    }
  }

  @Override
  public void rulesChanged() {
    ruleChanges++;
  }

  @Override
  public void portConfigured(Datapath at, Port port) {}

  @Override
  public void refused(Datapath at, String what) {}
}
