package frond.topologies.lists;

import frond.topologies.model.Arc;
import frond.topologies.read.Draft;
import frond.topologies.read.LinkDraft;
import frond.topologies.read.LinkDraft.Direction;
import frond.topologies.read.LinkDraft.End;
import frond.topologies.read.Notes;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Arrows;
import frond.topologies.text.Arrows.Arrow;
import frond.topologies.text.NumberStyle;
import frond.topologies.text.Place;
import frond.topologies.text.Separator;
import frond.topologies.text.Source;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A link on each line: {@code A B [WEIGHT]}, {@code A -> B}, or a row under a header. Nothing marks
 * such a file, and nothing declares its nodes, so this takes care not to make a network of other
 * text. JGraphT's CSV importer wants one fixed separator, and takes no titles or named columns.
 *
 * <p>Lines that start with {@code #}, {@code %} or {@code //} are comments. With three columns,
 * numbers in the third are weights under any heading that means nothing else. Under a header,
 * {@code NaN} and {@code NA} are no value. NetBox's power and console cables are left out.
 */
public final class EdgeListReader {
  private static final Pattern NODE_AND_PORT =
      Pattern.compile("([^:]+)(?::|-(?=eth\\d++$))([^:]++)");

  /** Settings, markup and program text: "name:", "a=b", "(1" or "2]". */
  private static final Pattern NO_NAME =
      Pattern.compile(".*[:;]|.*=.*|[(\\[{<][^)\\]}>]*+|[^(\\[{<]*[)\\]}>]");

  private static final Pattern FRACTION = Pattern.compile("-?\\d*+\\.\\d*[1-9]\\d*+([eE]-?\\d++)?");
  private static final int FEW_TITLES = 4;
  private static final int SAMPLE_LINKS = 1000;

  private EdgeListReader() {}

  /**
   * Reads the list.
   *
   * @param otherwise what to tell the user if the text is no list of links at all
   */
  public static void read(Source source, Draft draft, String otherwise) {
    draft.expectLoneArcs();
    CountLines counts = new CountLines(NetworkxLines.simplified(source));
    List<LinkDraft> links =
        Arrows.links(counts.rest(), draft.notes()::add)
            .map(arrows -> typed(arrows, draft))
            .orElseGet(() -> tabulated(counts, draft, otherwise));
    counts.check(links);
    links = asCables(withPortsApart(links, draft), draft);
    for (LinkDraft link : links) {
      draft.node(link.place(), link.from().id());
      draft.node(link.place(), link.to().id());
      draft.add(link);
    }
    counts.addLoneNodes(draft);
    noteLookalikes(links, draft.notes());
  }

  private static List<LinkDraft> typed(List<Arrow> arrows, Draft draft) {
    NumberStyle style = new NumberStyle(Separator.SPACES, () -> arrows.stream().map(Arrow::weight));
    List<LinkDraft> links = new ArrayList<>();
    for (Arrow arrow : arrows) {
      Place place = arrow.place();
      Double weight =
          arrow.weight().isEmpty()
              ? null
              : place.number("weight", style.plain(place, "weight", arrow.weight()));
      // As arcs, "A - B" and "B - A" are one link, like "A B" and "B A".
      boolean both = arrow.kind() != Arrows.Kind.ONE_WAY && draft.isDirected();
      Direction direction = both ? Direction.BOTH : Direction.ARC;
      links.add(
          LinkDraft.of(place, arrow.from(), arrow.to(), direction, new Arc(weight, null, null)));
      if (!arrow.label().isEmpty()) {
        draft.notes().add("what stands before a colon at the start of a line is left out");
      }
    }
    return links;
  }

  private static List<LinkDraft> tabulated(CountLines counts, Draft draft, String otherwise) {
    Source source = counts.rest();
    String text = source.textOfLines();
    LinkTable table;
    List<LinkDraft> links;
    try {
      table = new LinkTable(source, draft.notes());
      links = table.links();
    } catch (BadInputException fault) {
      throw text.isBlank() || LinkTable.sample(source).mostlyFits()
          ? fault
          : new BadInputException(fault.getMessage() + ". As it stands, this is " + otherwise);
    }
    if (!table.hasHeader()) {
      if (isOtherText(links, table.linesLeftOut())) {
        throw BadInputException.in(source.name(), otherwise);
      }
      links.forEach(link -> ends(link).forEach(name -> Arrows.requireName(link.place(), name)));
      links = counts.withoutCounts(links, draft.notes());
      noteLoneFirstRow(links, draft.notes());
    }
    return links;
  }

  /** Prose with a line of two words in it, settings, or two columns of measurements. */
  private static boolean isOtherText(List<LinkDraft> links, int titles) {
    if (titles > Math.max(FEW_TITLES, links.size()) || mostHave(links, NO_NAME)) {
      return true;
    }
    return mostHave(links, FRACTION)
        && Collections.disjoint(
            links.stream().map(LinkDraft::from).collect(Collectors.toSet()),
            links.stream().skip(1).map(LinkDraft::to).toList());
  }

  private static boolean mostHave(List<LinkDraft> links, Pattern name) {
    List<LinkDraft> sample = links.subList(0, Math.min(links.size(), SAMPLE_LINKS));
    return 2 * sample.stream().filter(link -> ends(link).anyMatch(name.asMatchPredicate())).count()
        > sample.size();
  }

  /**
   * Takes "leaf1:eth1" or "s1-eth1" for a node and its port, if every end is like it and has one
   * cable.
   */
  private static List<LinkDraft> withPortsApart(List<LinkDraft> links, Draft draft) {
    Map<End, End> peers = new HashMap<>();
    for (LinkDraft link : links) {
      if (link.from().port() != null
          || !ends(link).allMatch(NODE_AND_PORT.asMatchPredicate())
          || !peers.computeIfAbsent(link.from(), end -> link.to()).equals(link.to())
          || !peers.computeIfAbsent(link.to(), end -> link.from()).equals(link.from())) {
        return links;
      }
    }
    if (!links.isEmpty()) {
      draft.notes().add("each name is read as a node and its port");
    }
    return links.stream().map(l -> with(l, apart(l.from()), apart(l.to()), l.direction())).toList();
  }

  private static End apart(End end) {
    Matcher parts = NODE_AND_PORT.matcher(end.id());
    return parts.matches() ? new End(parts.group(1), parts.group(2)) : end;
  }

  /** Opposite rows between different ports are two cables, not the two ways of one. */
  private static List<LinkDraft> asCables(List<LinkDraft> links, Draft draft) {
    Predicate<LinkDraft> hasPorts = link -> link.from().port() != null && link.to().port() != null;
    Set<List<End>> ways =
        links.stream()
            .filter(hasPorts)
            .map(l -> List.of(l.from(), l.to()))
            .collect(Collectors.toSet());
    Predicate<LinkDraft> isWhole = hasPorts.and(l -> !ways.contains(List.of(l.to(), l.from())));
    return draft.isDirected()
        ? links
        : links.stream()
            .map(l -> isWhole.test(l) ? with(l, l.from(), l.to(), Direction.BOTH) : l)
            .toList();
  }

  private static LinkDraft with(LinkDraft link, End from, End to, Direction direction) {
    return new LinkDraft(link.place(), from, to, direction, link.forward(), link.backward());
  }

  /** A slip of the finger makes a new node. */
  private static void noteLookalikes(List<LinkDraft> links, Notes notes) {
    Map<String, String> byLook = new HashMap<>();
    List<String> pairs = new ArrayList<>();
    for (String name : links.stream().flatMap(EdgeListReader::ends).distinct().toList()) {
      String look = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
      String other =
          byLook.putIfAbsent(
              look.endsWith(".") ? look.substring(0, look.length() - 1) : look, name);
      if (other != null) {
        pairs.add(other + " / " + name);
      }
    }
    notes.list("names that differ only in letter case or a full stop, kept apart", pairs);
  }

  /** A header in words that frond does not know looks just like a link. */
  private static void noteLoneFirstRow(List<LinkDraft> links, Notes notes) {
    if (links.size() > 2 && links.get(0).forward().weight() == null) {
      List<String> first = ends(links.get(0)).toList();
      if (links.stream().skip(1).flatMap(EdgeListReader::ends).noneMatch(first::contains)) {
        notes.add(
            "line %d links two nodes that occur nowhere else; if it is a heading, start it with #"
                .formatted(links.get(0).place().line()));
      }
    }
  }

  static Stream<String> ends(LinkDraft link) {
    return Stream.of(link.from().id(), link.to().id());
  }
}
