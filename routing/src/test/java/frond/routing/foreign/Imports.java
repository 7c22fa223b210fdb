package frond.routing.foreign;

import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.Routes;
import frond.plan.Trace;
import frond.plan.request.BufferModel;
import frond.routing.foreign.opensm.LftImport;
import frond.topologies.model.Metric;
import frond.topologies.model.Topology;
import frond.topologies.read.Notes;
import frond.topologies.text.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Imported tables as a plan of one class, and what was noted on the way. */
public record Imports(Plan plan, List<String> notes) {
  /** A reader of a file. */
  public interface Reader {
    Routes read(Notes notes) throws IOException;
  }

  public static Imports of(Reader reader) {
    Notes notes = new Notes();
    try {
      Routes routes = reader.read(notes);
      return new Imports(
          new Plan("imported", Metric.HOPS, routes, BufferModel.LINK, new ClassRule.Single()),
          List.copyOf(notes.all()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Imports of(Path tables, Topology fabric) {
    return of(
        notes -> {
          try (InputStream in = Source.open(tables)) {
            return LftImport.read(in, tables.toString(), fabric, notes).routes();
          }
        });
  }

  static Imports of(Path folder, String text, Topology fabric) {
    try {
      return of(Files.writeString(folder.resolve("tables"), text), fabric);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * As in "c left:11 right:1 DELIVERED": each node that sends, with its port's name if a switch.
   */
  public String path(String from, String to) {
    Topology topology = plan.topology();
    Trace trace = Trace.of(plan, topology.requireNode(from), topology.requireNode(to));
    return trace.channels().stream()
            .map(
                channel -> {
                  int node = topology.tail(channel);
                  String port = topology.isHost(node) ? null : topology.portName(channel);
                  return topology.nodeName(node) + (port == null ? "" : ":" + port);
                })
            .collect(Collectors.joining(" "))
        + " "
        + trace.outcome();
  }
}
