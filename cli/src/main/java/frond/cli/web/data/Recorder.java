package frond.cli.web.data;

import frond.cli.web.data.Recording.Hop;
import frond.cli.web.data.Recording.KnotData;
import frond.cli.web.data.Recording.Stay;
import frond.emulator.engine.Knot;
import frond.emulator.engine.Listener;
import frond.emulator.engine.Packet;
import frond.emulator.hardware.Time;
import frond.emulator.result.Result;
import frond.plan.Buffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes down the beginning of a run, as much as a page can play. */
public final class Recorder implements Listener {
  private static final int MOST_HOPS = 10_000;

  private final LinkDirections directions;
  private final Map<Buffer, Integer> buffers = new LinkedHashMap<>();
  private final List<Hop> hops = new ArrayList<>();
  private final List<Stay> stays = new ArrayList<>();
  private final Map<Long, Integer> openStayByPacket = new HashMap<>();
  private final List<Double> deliveries = new ArrayList<>();
  private long cutAt = Time.NEVER;

  public Recorder(LinkDirections directions) {
    this.directions = directions;
  }

  private boolean isCut() {
    return cutAt != Time.NEVER;
  }

  @Override
  public void sending(long time, Packet packet, int channel, long arrival) {
    if (hops.size() < MOST_HOPS) {
      hops.add(
          new Hop(
              directions.of(channel),
              packet.destination(),
              Time.seconds(time),
              Time.seconds(arrival)));
    } else {
      cutAt = Math.min(cutAt, time);
    }
  }

  @Override
  public void stored(long time, Packet packet, int held) {
    if (!isCut()) {
      int buffer = buffers.computeIfAbsent(packet.buffer().orElseThrow(), unseen -> buffers.size());
      openStayByPacket.put(packet.id(), stays.size());
      stays.add(new Stay(buffer, packet.destination(), Time.seconds(time), null));
    }
  }

  @Override
  public void released(long time, Packet packet, int held) {
    Integer open = isCut() ? null : openStayByPacket.remove(packet.id());
    if (open != null) {
      Stay stay = stays.get(open);
      stays.set(open, new Stay(stay.buffer(), stay.destination(), stay.from(), Time.seconds(time)));
    }
  }

  @Override
  public void delivered(long time, Packet packet, int node) {
    if (!isCut()) {
      deliveries.add(Time.seconds(time));
    }
  }

  /** What was heard of the run that had this result. */
  public Recording recording(Result result) {
    return new Recording(
        buffers.keySet().stream().map(buffer -> BufferData.of(buffer, directions)).toList(),
        hops,
        stays,
        deliveries,
        Time.seconds(Math.min(cutAt, result.endTime())),
        isCut(),
        result.knot().map(this::knot).orElse(null));
  }

  private KnotData knot(Knot knot) {
    return new KnotData(
        Time.seconds(knot.formedAt()),
        knot.cycle().stream().map(buffer -> BufferData.of(buffer, directions)).toList());
  }
}
