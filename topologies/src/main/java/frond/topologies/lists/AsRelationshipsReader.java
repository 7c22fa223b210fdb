package frond.topologies.lists;

import frond.topologies.model.Arc;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.text.Line;
import frond.topologies.text.Source;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * CAIDA's AS relationships: {@code PROVIDER|CUSTOMER|-1} and {@code PEER|PEER|0}. Serial 2 adds a
 * fourth cell, which says how the link was found.
 */
public final class AsRelationshipsReader {
  private static final Pattern ROW =
      Pattern.compile("([\\d.]++)\\|([\\d.]++)\\|(-1|0)(\\|[\\w,]*+)?");

  private AsRelationshipsReader() {}

  /** An edge list may have bars too, but hardly just these two weights. */
  public static boolean recognises(String head) {
    List<String> rows =
        head.lines()
            .map(String::strip)
            .filter(line -> !line.startsWith("#") && line.contains("|"))
            .limit(200)
            .toList();
    return !rows.isEmpty() && rows.stream().allMatch(ROW.asMatchPredicate());
  }

  public static void read(Source source, Draft draft) {
    draft.notes().add("who is whose provider is left out, so routes need not be valley-free");
    draft.expectLoneArcs();
    for (Line line : Line.words(source)) {
      Matcher row = ROW.matcher(String.join(" ", line.cells()));
      if (!row.matches()) {
        throw line.place().bad("a line should be 'PROVIDER|CUSTOMER|-1' or 'PEER|PEER|0'");
      }
      draft.node(line.place(), row.group(1));
      draft.node(line.place(), row.group(2));
      Direction direction = draft.isDirected() ? Direction.BOTH : Direction.ARC;
      draft.add(LinkDraft.of(line.place(), row.group(1), row.group(2), direction, Arc.PLAIN));
    }
  }
}
