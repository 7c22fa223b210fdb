package frond.routing.foreign;

import frond.plan.ClassRule;
import frond.plan.Plan;
import frond.plan.Trace;
import frond.plan.request.BufferModel;
import frond.plan.request.Metric;
import frond.topologies.model.Topology;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Imported tables as a plan of one class, and what was noted on the way. */
record Imports(Plan plan, List<String> notes) {
  static Imports of(Path tables, Topology fabric) {
    List<String> notes = new ArrayList<>();
    var routes = ForeignTables.read(tables, fabric, notes::add);
    return new Imports(
        new Plan("imported", Metric.HOPS, routes, BufferModel.LINK, new ClassRule.Single()), notes);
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
  String path(String from, String to) {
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
