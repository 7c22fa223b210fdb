package frond.topologies.lists;

import frond.topologies.model.Arc;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.text.Column;
import frond.topologies.text.Numbers;
import frond.topologies.text.Source;
import frond.topologies.text.Table;
import frond.topologies.text.Table.Row;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * CAIDA's AS relationships: {@code PROVIDER|CUSTOMER|-1} and {@code PEER|PEER|0}. Serial 2 adds a
 * fourth cell, which says how the link was found.
 */
public final class AsRelationshipsReader {
  private static final int SAMPLE_ROWS = 200;
  private static final Pattern ROW =
      Pattern.compile(
          "(?m)^[\\h\"]*+\\d[\\d.eE+]*+[\\h\",;|]++\\d[\\d.eE+]*+([\\h\",;|]++)([-+.\\deE]++)");
  private static final Pattern NAMED = Pattern.compile("(?i)provider.{1,9}customer|\\bas-rel");
  private static final Pattern DOTTED = Pattern.compile("\\d{1,5}\\.[1-9]\\d{0,4}");
  private static final Column ONE = Column.number("first AS", "provider as1");
  private static final Column OTHER = Column.number("second AS", "customer as2");
  private static final Column RELATIONSHIP = Column.number("relationship", "rel type");
  private static final Column FOUND_BY = Column.text("source").optional();

  private AsRelationshipsReader() {}

  /** An edge list has hardly just these two weights, together with bars or with CAIDA's words. */
  public static boolean recognises(Source source) {
    String head = source.head();
    List<MatchResult> rows = ROW.matcher(head).results().limit(SAMPLE_ROWS).toList();
    return !rows.isEmpty()
        && rows.stream().map(row -> row.group(2)).allMatch(AsRelationshipsReader::isRelationship)
        && (NAMED.matcher(head).find()
            || (rows.get(0).group(1).contains("|")
                && rows.stream().anyMatch(row -> row.group(2).startsWith("-")))
            || head.contains("|0|bgp"));
  }

  public static void read(Source source, Draft draft) {
    Table table = Table.read(source, ONE, OTHER, RELATIONSHIP, FOUND_BY);
    table.notes().forEach(draft.notes()::add);
    draft.notes().add("who is whose provider is left out, so routes need not be valley-free");
    draft.expectLoneArcs();
    Direction direction = draft.isDirected() ? Direction.BOTH : Direction.ARC;
    for (Row row : table.rows()) {
      if (!isRelationship(row.plain(RELATIONSHIP))) {
        throw row.bad(
            "the relationship " + Source.quote(row.text(RELATIONSHIP)) + " is not -1 or 0");
      }
      draft.add(
          LinkDraft.of(
              row.place(), node(row, ONE, draft), node(row, OTHER, draft), direction, Arc.PLAIN));
    }
  }

  /** Old files write a large number as two, with a dot between them. */
  private static String node(Row row, Column column, Draft draft) {
    boolean dotted = DOTTED.matcher(row.text(column)).matches();
    String name = dotted ? row.text(column) : Long.toString((long) row.number(column));
    draft.node(row.place(), name);
    return name;
  }

  private static boolean isRelationship(String cell) {
    double value = Numbers.isPlain(cell) ? Double.parseDouble(cell) : Double.NaN;
    return value == -1 || value == 0;
  }
}
