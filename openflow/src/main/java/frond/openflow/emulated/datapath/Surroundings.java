package frond.openflow.emulated.datapath;

import frond.openflow.table.Egress;
import java.util.List;

/** The network that a switch is in, which hears what the controller has the switch do. */
public interface Surroundings {
  /** A packet-out sends these frames, each to a physical port or the controller. */
  void emit(Datapath from, List<Egress> egresses);

  /** A rule was added, changed or deleted. One that is only renewed or expires does not count. */
  void rulesChanged();

  void portConfigured(Datapath datapath, Port port);

  /** A request was answered with an error, as {@code what} tells a person. */
  void refused(Datapath datapath, String what);
}
