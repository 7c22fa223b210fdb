package frond.topologies.formats;

import frond.topologies.model.Demands;
import frond.topologies.model.Topology;
import frond.topologies.read.DemandDraft;
import frond.topologies.read.Notes;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Column;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import frond.topologies.text.Table;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Reads a demand matrix that has a file of its own. */
public final class DemandFiles {
  private static final Column AMOUNT =
      Column.number("demand", "amount traffic volume rate bw bandwidth value weight load");

  private DemandFiles() {}

  /** Reads demands between the nodes of {@code topology}, and tells what it merged or left out. */
  public static Demands read(Path file, Topology topology, Consumer<String> note) {
    DemandDraft draft = new DemandDraft();
    Notes notes = new Notes();
    Table table = Table.read(file, Column.FROM, Column.TO, AMOUNT);
    for (Table.Row row : table.rows()) {
      draft.add(row.place(), row.text(Column.FROM), row.text(Column.TO), row.number(AMOUNT));
    }
    Demands demands =
        draft
            .resolve(topology, (place, name) -> node(topology, place, name), notes)
            .orElseThrow(() -> BadInputException.in(file, "holds no demand above zero"));
    notes.all().forEach(note);
    return demands;
  }

  private static int node(Topology topology, Place place, String name) {
    try {
      return topology.requireNode(name);
    } catch (BadInputException e) {
      throw place.bad(topology.name() + " has no node named " + Source.quote(name));
    }
  }
}
