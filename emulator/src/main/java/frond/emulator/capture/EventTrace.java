package frond.emulator.capture;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import frond.emulator.engine.DropCause;
import frond.emulator.engine.Listener;
import frond.emulator.engine.Packet;
import frond.plan.Buffer;
import frond.topologies.model.Topology;
import frond.topologies.support.Spelling;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Writes every event as a line of JSON, after a first line that gives the format. */
public final class EventTrace implements Listener, Closeable {
  private final Topology topology;
  private final JsonGenerator json;

  private interface Fields {
    void write() throws IOException;
  }

  public EventTrace(Topology topology, OutputStream out) throws IOException {
    this.topology = topology;
    json = new JsonFactoryBuilder().rootValueSeparator("").build().createGenerator(out);
    json.writeRaw("{\"format\":1,\"timeUnit\":\"ps\"}\n");
  }

  @Override
  public void injected(long time, Packet packet) {
    write(
        time,
        "inject",
        packet,
        packet.source(),
        () -> {
          json.writeStringField("destination", topology.nodeName(packet.destination()));
          json.writeNumberField("bytes", packet.bytes());
          json.writeNumberField("offeredAt", packet.offeredAt());
        });
  }

  @Override
  public void sending(long time, Packet packet, int channel, long arrival) {
    write(
        time,
        "send",
        packet,
        topology.tail(channel),
        () -> {
          writeWay(channel, packet.nextLane());
          json.writeNumberField("arrival", arrival);
        });
  }

  @Override
  public void stored(long time, Packet packet, int held) {
    writeBuffer(time, "store", packet, held);
  }

  @Override
  public void released(long time, Packet packet, int held) {
    writeBuffer(time, "release", packet, held);
  }

  @Override
  public void delivered(long time, Packet packet, int node) {
    write(time, "deliver", packet, node, () -> json.writeNumberField("hops", packet.hops()));
  }

  @Override
  public void dropped(long time, Packet packet, int node, DropCause cause) {
    write(time, "drop", packet, node, () -> json.writeStringField("cause", Spelling.of(cause)));
  }

  @Override
  public void paused(long time, int channel, int lane, boolean paused) {
    write(time, paused ? "pause" : "resume", topology.tail(channel), () -> writeWay(channel, lane));
  }

  private void writeWay(int channel, int lane) throws IOException {
    json.writeStringField("to", topology.nodeName(topology.head(channel)));
    json.writeNumberField("port", topology.portOut(channel));
    json.writeNumberField("class", lane);
  }

  private void writeBuffer(long time, String event, Packet packet, int held) {
    Buffer buffer = packet.buffer().orElseThrow();
    write(
        time,
        event,
        packet,
        buffer.node(),
        () -> {
          if (buffer.port() != Buffer.NODE_POOL) {
            json.writeStringField("from", topology.nodeName(buffer.from(topology).orElseThrow()));
            json.writeNumberField("port", buffer.port());
          }
          json.writeNumberField("class", buffer.lane());
          json.writeNumberField("held", held);
        });
  }

  private void write(long time, String event, Packet packet, int node, Fields fields) {
    write(
        time,
        event,
        node,
        () -> {
          json.writeNumberField("packet", packet.id());
          fields.write();
        });
  }

  private void write(long time, String event, int node, Fields fields) {
    try {
      json.writeStartObject();
      json.writeNumberField("time", time);
      json.writeStringField("event", event);
      json.writeStringField("node", topology.nodeName(node));
      fields.write();
      json.writeEndObject();
      json.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    json.close();
  }
}
