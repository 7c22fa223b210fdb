package frond.cli.emulate;

import frond.emulator.hardware.FlowControl;
import frond.emulator.hardware.Hardware;
import frond.emulator.hardware.Hardware.Arbitration;
import frond.emulator.hardware.PacketSizes;
import frond.topologies.support.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that describe emulated links and switches, as a picocli mixin. */
public final class HardwareOptions {
  private enum Control {
    CREDITS,
    PFC,
    LOSSY
  }

  @Option(
      names = "--buffer-size",
      paramLabel = "N",
      split = ",",
      description =
          "Packets that a pool holds in each class; a list gives each class its own. Default: 8"
              + " for each link into the pool, plus what the link carries in a round trip.")
  private List<Integer> bufferSizes = new ArrayList<>();

  @Option(
      names = "--flow-control",
      paramLabel = "KIND",
      description = "credits (default), pfc or lossy.")
  private Control control = Control.CREDITS;

  @Option(
      names = "--pfc-pause",
      paramLabel = "N",
      description = "Pause a class at N packets (XOFF). Default: its buffer size.")
  private @Nullable Integer pauseAt;

  @Option(
      names = "--pfc-resume",
      paramLabel = "N",
      description = "Resume it at N packets (XON). Default: two fewer.")
  private @Nullable Integer resumeAt;

  @Option(
      names = "--pfc-headroom",
      paramLabel = "N",
      description = "Room for N packets after the pause. Default: enough to lose none.")
  private @Nullable Integer headroom;

  @Option(
      names = "--arbitration",
      paramLabel = "KIND",
      description = "Between the ports that want one link: round-robin (default) or fifo.")
  private Arbitration arbitration = Hardware.DEFAULT.arbitration();

  @Option(
      names = "--packet-size",
      paramLabel = "BYTES",
      converter = Converters.Sizes.class,
      description = "A size, sizes with weights (64:7,1500:1), or imix. Default: 1500.")
  private PacketSizes packetSizes = PacketSizes.DEFAULT;

  @Option(
      names = "--bandwidth",
      paramLabel = "RATE",
      converter = Converters.Bandwidth.class,
      description = "Every link's speed, as in 100Gbps. Default: the topology's, else 10Gbps.")
  private @Nullable Double bitsPerSecond;

  @Option(
      names = "--delay",
      paramLabel = "TIME",
      converter = Converters.Duration.class,
      description = "Every link's delay, as in 5us. Default: the topology's, else 0.")
  private @Nullable Long delay;

  public Hardware hardware() {
    return new Hardware(
        flowControl(),
        arbitration,
        bufferSizes,
        packetSizes,
        bitsPerSecond == null ? OptionalDouble.empty() : OptionalDouble.of(bitsPerSecond),
        delay == null ? OptionalLong.empty() : OptionalLong.of(delay));
  }

  private FlowControl flowControl() {
    FlowControl pfc =
        new FlowControl.Pfc(optional(pauseAt), optional(resumeAt), optional(headroom));
    if (control != Control.PFC && !pfc.equals(FlowControl.PFC)) {
      throw new BadInputException("the --pfc options need --flow-control pfc");
    }
    return switch (control) {
      case CREDITS -> FlowControl.CREDITS;
      case PFC -> pfc;
      case LOSSY -> FlowControl.LOSSY;
    };
  }

  private static OptionalInt optional(@Nullable Integer value) {
    return value == null ? OptionalInt.empty() : OptionalInt.of(value);
  }
}
