package frond.topologies.formats;

import frond.topologies.model.Demands;
import frond.topologies.model.Topology;
import frond.topologies.read.DemandDraft;
import frond.topologies.read.Loaded;
import frond.topologies.read.Notes;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Column;
import frond.topologies.text.Matrix;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import frond.topologies.text.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Reads a demand matrix that has a file of its own: a list of pairs, a square table, REPETITA's
 * demands, or any topology file that comes with demands.
 *
 * <p>Amounts for the same pair add up. Zero amounts and those from a node to itself are left out.
 */
public final class DemandFiles {
  private static final Column AMOUNT =
      Column.number("demand", "amount traffic volume rate bw bandwidth value weight load");

  private final Source source;
  private final Topology topology;
  private final DemandDraft draft = new DemandDraft();
  private final Notes notes = new Notes();

  private DemandFiles(Source source, Topology topology) {
    this.source = source;
    this.topology = topology;
  }

  /** Reads demands between the nodes of {@code topology}, and tells what it merged or left out. */
  public static Demands read(Path file, Topology topology, Consumer<String> note) {
    DemandFiles reader = new DemandFiles(Source.of(file), topology);
    Demands demands =
        reader
            .demands()
            .orElseThrow(() -> BadInputException.in(file, "holds no demand above zero"));
    reader.notes.all().forEach(text -> note.accept(file + ": " + text));
    return demands;
  }

  private Optional<Demands> demands() {
    if (Format.REPETITA_DEMANDS.matcher(source.head()).find()) {
      RepetitaReader.readDemands(source, draft);
      return draft.resolve(topology, this::nodeAt, notes);
    }
    Format format = Format.ofDemands(source);
    if (format != Format.EDGE_LIST) {
      readFrom(format.read(source, ReadOptions.DEFAULT));
    } else {
      Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      topology.nodes().forEach(node -> names.add(node.name()));
      Matrix.read(source, AMOUNT.name(), names::contains)
          .ifPresentOrElse(this::readSquare, this::readList);
    }
    return draft.resolve(topology, this::nodeNamed, notes);
  }

  private void readFrom(Loaded other) {
    Topology names = other.topology();
    Place place = Place.whole(source.name());
    for (Demands.Demand demand : other.demands().map(Demands::pairs).orElse(List.of())) {
      String from = names.nodeName(demand.source());
      draft.add(place, from, names.nodeName(demand.destination()), demand.amount());
    }
  }

  private void readSquare(List<Matrix.Cell> cells) {
    cells.forEach(cell -> draft.add(cell.place(), cell.row(), cell.column(), cell.value()));
  }

  private void readList() {
    Table table = Table.read(source, Column.FROM, Column.TO, AMOUNT);
    table.notes().forEach(notes::add);
    for (Table.Row row : table.rows()) {
      draft.add(row.place(), row.text(Column.FROM), row.text(Column.TO), row.number(AMOUNT));
    }
  }

  private int nodeAt(Place place, String position) {
    int node = place.count("node's position", position);
    if (node >= topology.nodeCount()) {
      throw place.bad(topology.name() + " has no node at position " + node);
    }
    return node;
  }

  private int nodeNamed(Place place, String name) {
    try {
      return topology.requireNode(name);
    } catch (BadInputException e) {
      throw place.bad(topology.name() + " has no node named " + Source.quote(name));
    }
  }
}
