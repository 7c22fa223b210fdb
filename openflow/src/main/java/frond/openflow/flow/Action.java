package frond.openflow.flow;

import frond.openflow.net.PortNumber;
import java.util.List;
import java.util.stream.Stream;

/** One thing that a rule does to a packet. */
public sealed interface Action {
  /** The kinds, in the order in which an action set runs them. */
  List<Class<? extends Action>> KINDS =
      List.of(
          PopVlan.class,
          PushVlan.class,
          DecrementTtl.class,
          SetField.class,
          SetQueue.class,
          ToGroup.class,
          Output.class);

  /** An action set holds one action of each rank, and runs the lowest first. */
  @SuppressWarnings("EnumOrdinal") // any order of the fields will do
  default int rank() {
    int field = this instanceof SetField set ? set.field().ordinal() : 0;
    return (KINDS.indexOf(getClass()) << Byte.SIZE) + field;
  }

  static Stream<PortNumber> outputs(Stream<Action> actions) {
    return actions.filter(Output.class::isInstance).map(action -> ((Output) action).port());
  }

  static Stream<Long> groups(Stream<Action> actions) {
    return actions.filter(ToGroup.class::isInstance).map(action -> ((ToGroup) action).id());
  }

  /** Takes the outer tag off. */
  record PopVlan() implements Action {}

  /** Adds a tag of this Ethernet type. */
  record PushVlan(int type) implements Action {
    /** An 802.1Q tag. */
    public PushVlan() {
      this(Frame.VLAN);
    }
  }

  /** Counts IP's time to live down, and drops a packet that has run out. */
  record DecrementTtl() implements Action {}

  /** Overwrites a whole field. */
  record SetField(Field field, long value) implements Action {
    public SetField {
      field.requireFits(value);
    }
  }

  /** Picks the queue of the port that it will leave by. */
  record SetQueue(long queue) implements Action {}

  /** Hands a copy to a {@link Group}. In an action set, it takes the place of any output. */
  record ToGroup(long id) implements Action {}

  /** Sends a copy to a physical or reserved port; to the controller it goes whole. */
  record Output(PortNumber port) implements Action {}
}
