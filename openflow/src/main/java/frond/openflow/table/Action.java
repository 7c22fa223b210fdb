package frond.openflow.table;

/** One thing that is done to a frame. */
public sealed interface Action {
  /** An action set holds one action of each rank, and runs them in that order. */
  int rank();

  /** Takes the outer VLAN tag off. */
  record PopVlan() implements Action {
    @Override
    public int rank() {
      return 0;
    }
  }

  /** Adds a VLAN tag of this Ethernet type. */
  record PushVlan(int type) implements Action {
    @Override
    public int rank() {
      return 1;
    }
  }

  /** Counts IP's time to live down, and drops a frame that has run out. */
  record DecrementTtl() implements Action {
    @Override
    public int rank() {
      return 2;
    }
  }

  /** Rewrites a field. */
  record SetField(Field field, long value) implements Action {
    @Override
    @SuppressWarnings("EnumOrdinal") // any order of the fields will do
    public int rank() {
      return 3 + field.ordinal();
    }
  }

  /** Chooses the class of buffer that the frame takes at the next switch. */
  record SetQueue(int queue) implements Action {
    @Override
    public int rank() {
      return Integer.MAX_VALUE - 1;
    }
  }

  /** Sends a copy to a physical or reserved port. */
  record Output(int port) implements Action {
    @Override
    public int rank() {
      return Integer.MAX_VALUE;
    }
  }
}
