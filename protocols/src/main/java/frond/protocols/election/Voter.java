package frond.protocols.election;

import frond.protocols.runtime.Actor;
import frond.protocols.runtime.Notation;
import frond.protocols.runtime.Outbox;
import frond.protocols.runtime.Variables;
import frond.protocols.setup.Id;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A process in an election. */
public abstract class Voter<M> implements Actor<M> {
  final Id self;
  @Nullable Id leader;

  Voter(Id self) {
    this.self = self;
  }

  final void decide(Id winner, Outbox<M> out) {
    if (winner.equals(self) && !winner.equals(leader)) {
      out.note(() -> "is the leader");
    }
    leader = winner;
  }

  @Override
  public void describe(Variables variables, Notation say) {
    variables.set("leader", leader);
  }

  public final Optional<Id> leader() {
    return Optional.ofNullable(leader);
  }
}
