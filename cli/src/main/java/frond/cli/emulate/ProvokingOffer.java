package frond.cli.emulate;

import frond.cli.console.Console;
import frond.cli.console.Text;
import frond.emulator.Settings;
import frond.emulator.provoke.Provocation;
import frond.emulator.provoke.Provocation.Deadlock;
import frond.emulator.provoke.Provoker;
import frond.emulator.traffic.FlowTraffic;
import frond.plan.ClassRule;
import frond.plan.Plan;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** {@code --traffic provoke}: finds the flows, and tells the user what they can show. */
final class ProvokingOffer {
  private final Settings settings;
  private final OptionalLong packets;
  private final Console console;

  ProvokingOffer(Settings settings, OptionalLong packets, Console console) {
    this.settings = settings;
    this.packets = packets;
    this.console = console;
  }

  /** A plan that cannot deadlock gets the traffic that would, were it not for its classes. */
  Offer against(Plan plan) {
    Provocation found = Provoker.provoke(plan, settings, console.progress());
    if (found instanceof Provocation.NoCycle && plan.classes().count() > 1) {
      console.note("the plan has no dependency cycle; trying traffic made for --classes none");
      Plan unprotected = plan.withClasses(plan.buffers(), new ClassRule.Single());
      found = Provoker.provoke(unprotected, settings, console.progress());
    }
    if (found instanceof Deadlock deadlock) {
      return offer(flowsOf(deadlock), OptionalInt.empty());
    }
    if (found instanceof Provocation.NotClosed open) {
      return notClosed(open);
    }
    console.note("the routes have no dependency cycle, so no traffic can deadlock them");
    return nothing();
  }

  private Offer notClosed(Provocation.NotClosed open) {
    if (open.withSmallestBuffers().isEmpty()) {
      console.note(
          "no traffic that was tried closes a dependency cycle; that proves neither safety nor deadlock");
      return nothing();
    }
    if (!settings.hardware().bufferSizes().isEmpty()) {
      console.note(
          "no traffic that was tried closes a dependency cycle, but some does with --buffer-size 1");
      return nothing();
    }
    console.note("no cycle could be closed with the default buffers, so this uses --buffer-size 1");
    return offer(flowsOf(open.withSmallestBuffers().get()), OptionalInt.of(1));
  }

  private FlowTraffic flowsOf(Deadlock deadlock) {
    FlowTraffic flows = new FlowTraffic(deadlock.flows());
    if (packets.isEmpty()) {
      return flows;
    }
    if (packets.getAsLong() < flows.total()) {
      console.note(
          "the flows have "
              + Text.count(flows.total(), "packet")
              + ", so --packets cuts them short");
    }
    // Any more packets come after the knot, where they cannot upset its timing.
    return flows.resized(packets.getAsLong(), deadlock.result().endTime() + 1);
  }

  private static Offer nothing() {
    return offer(new FlowTraffic(List.of()), OptionalInt.empty());
  }

  private static Offer offer(FlowTraffic flows, OptionalInt bufferSize) {
    String name = Text.count(flows.flows().size(), "provoking flow");
    return new Offer(name, flows.toString(), bufferSize, anyLoad -> flows);
  }
}
