package frond.topologies.formats;

import frond.topologies.model.Arc;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.text.Line;
import frond.topologies.text.Source;

/**
 * Rocketfuel's router maps ({@code .cch}): {@code uid @place ... -> <uid> <uid> {-external} =name
 * r0}. Its weights and latencies are plain edge lists.
 *
 * <p>Only the provider's own routers and the links between them are kept.
 */
final class RocketfuelMapReader {
  private RocketfuelMapReader() {}

  static void read(Source source, Draft draft) {
    int external = 0;
    for (Line line : Line.words(source)) {
      String id = line.cell(0);
      if (!line.cell(line.size() - 1).matches("r\\d+")) {
        throw line.place().bad("a line should be 'uid @place ... -> <uid> ... =name r0'");
      }
      if (id.startsWith("-")) {
        external++;
        continue;
      }
      // As in the files of weights, a name is the place and the number together.
      draft.declare(line.place(), id).label(line.cell(1).replaceFirst("^@\\??", "") + id);
      for (String word : line.cells()) {
        if (word.startsWith("<") && word.endsWith(">")) {
          String neighbour = word.substring(1, word.length() - 1);
          draft.add(LinkDraft.of(line.place(), id, neighbour, Direction.ARC, Arc.PLAIN));
        }
      }
    }
    draft.notes().count("routers of other networks, left out with their links", external);
  }
}
