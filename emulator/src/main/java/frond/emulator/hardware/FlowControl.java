package frond.emulator.hardware;

import frond.topologies.support.BadInputException;
import java.util.OptionalInt;

/** How a switch keeps its neighbours from sending more than it can hold. */
public sealed interface FlowControl {
  FlowControl CREDITS = new Credits();
  FlowControl LOSSY = new Lossy();
  FlowControl PFC = new Pfc(OptionalInt.empty(), OptionalInt.empty(), OptionalInt.empty());

  /** A sender spends a credit on each packet, and gets it back once that buffer is free again. */
  record Credits() implements FlowControl {}

  /** Nothing holds a sender back, and a packet that finds no buffer is dropped. */
  record Lossy() implements FlowControl {}

  /**
   * Priority flow control: each class pauses and resumes its senders. All counts are in packets.
   *
   * @param pauseAt how many packets make a class send a pause; by default its buffer size
   * @param resumeAt how few make it resume; by default two fewer, and always below {@code pauseAt}
   * @param headroom the room for what comes after the pause; by default enough for all of it
   */
  record Pfc(OptionalInt pauseAt, OptionalInt resumeAt, OptionalInt headroom)
      implements FlowControl {
    public Pfc {
      if (pauseAt.orElse(1) < 1 || resumeAt.orElse(0) < 0 || headroom.orElse(0) < 0) {
        throw new BadInputException(
            "PFC pauses at 1 packet or more, and resumes at 0 or more; its headroom is 0 or more");
      }
      if (resumeAt.orElse(0) >= pauseAt.orElse(Integer.MAX_VALUE)) {
        throw new BadInputException("PFC must resume at fewer packets than it pauses at");
      }
    }
  }
}
