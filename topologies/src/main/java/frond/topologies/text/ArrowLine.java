package frond.topologies.text;

import frond.topologies.text.Arrows.Arrow;
import frond.topologies.text.Arrows.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One typed line, such as {@code S1: A -> B -> C} or {@code A - B 4, B - C 1}. It is first brought
 * to a plain form, in which each arrow is one of four signs and each quoted name is one word.
 */
final class ArrowLine {
  private static final String SIGNS = "→←↔—";
  private static final String NUMBER = "[-+−]?\\.?\\d[\\d.,]*+(?:[eE][-+]?\\d++)?";
  private static final String SHAFT = "[-=~–—−─]";

  /** What has a head, and so is never part of a name. */
  private static final String HEADED =
      "<%1$s{0,9}>|<%1$s{1,9}+|%1$s{1,9} ?>{1,2}|[\\p{InArrows}\\p{InSupplementalArrows-A}➔-➾⬅]"
          .formatted(SHAFT);

  /** A lone hyphen counts only with a gap beside it, and not as the sign of a number. */
  private static final String DASH =
      "[-−]{2,}+|[–—─]++|(?<=[ ,;])[-−<>](?=[ ,;])|(?<=\\w)>(?=\\w)|(?<=\\w)-(?= )|(?<= )-(?=\\p{L})";

  private static final Pattern ARROW = Pattern.compile(HEADED + "|" + DASH);
  private static final Pattern PADDED_SIGN = Pattern.compile("[ ,;]{0,3}([" + SIGNS + "])[ ,;]*+");
  private static final Pattern WORDED = Pattern.compile("(?i) (?:waits|is waiting)(?: for| on)? ");
  private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"]++|\"\")*+)\"");
  private static final Pattern MASK = Pattern.compile("\0(\\d++)\0");
  private static final Pattern BLANKS = Pattern.compile("\\h++");
  private static final Pattern MARGINS =
      Pattern.compile("^[ ,;]*+(?:[-*•] |\\d++[.)] )?| #.*| //.*|[,;][ ,;]{0,200}$");
  private static final Pattern WEIGHED_ARROW =
      Pattern.compile(" (<?)-{1,9}[(\\[]?(\\d[\\d.]*+)[)\\]]?-{1,9}(>?) ");
  private static final Pattern WEIGHT =
      Pattern.compile(
          "(?i)(?<![ ,;:=%s])( ?[:=,;] ?| | ?[(\\[])(?:(?:weight|cost|w) ?[=: ] ?)?(%s)[)\\]]?$"
              .formatted(SIGNS, NUMBER));
  private static final Pattern LABEL = Pattern.compile("([^:" + SIGNS + "]++):([ ,;]*+)(.*)");
  private static final Pattern SITE_FIRST =
      Pattern.compile("([^ ,;%1$s]++)[ ,;]([^ ,;%1$s]++[%1$s][^ ]++)".formatted(SIGNS));
  private static final Pattern NEXT_STATEMENT =
      Pattern.compile("[,;] ?(?=[^,;" + SIGNS + "]++[" + SIGNS + "])");
  private static final Pattern HYPHENATED =
      Pattern.compile(
          "[\\p{L}\\d_.\0]++(?:-[\\p{L}\\d_.\0]++)++(?=$|[ :=,;(\\[]++" + NUMBER + ".?$)");

  /** A table's row whose names have dashes in them. */
  private static final Pattern DASHED_NAMES =
      Pattern.compile("(?:[^ ]*?\\w(?:--|–)\\w[^ ]*+(?: |$)){2}");

  private final Place place;
  private final boolean waits;
  private final List<String> quoted = new ArrayList<>();
  private final String typed;
  private String label = "";
  private String body;

  ArrowLine(Place place, String text, boolean waits) {
    this.place = place;
    this.waits = waits;
    typed = text.strip();
    String masked = QUOTED.matcher(typed.replace('\0', ' ')).replaceAll(this::mask);
    String spaced =
        BLANKS.matcher(masked).replaceAll(gap -> gap.group().contains("\t") ? ";" : " ");
    body = MARGINS.matcher(spaced.replace('|', ';')).replaceAll("").strip();
    if (!DASHED_NAMES.matcher(body).lookingAt()) {
      body = withSigns(waits ? WORDED.matcher(body).replaceAll("->") : body);
    }
    Matcher labelled = LABEL.matcher(body);
    // Without a gap after it, a colon may as well part a node from its port.
    if (labelled.matches()
        && !WEIGHT.matcher(body).region(labelled.end(1), body.length()).matches()
        && (!labelled.group(2).isEmpty()
            || labelled.group(3).isEmpty()
            || (waits && !labelled.group(3).contains(":")))) {
      label = unmasked(labelled.group(1));
      body = labelled.group(3);
    }
  }

  Place place() {
    return place;
  }

  String typed() {
    return typed;
  }

  /** What stands before a colon at the start, or the empty text. */
  String label() {
    return label;
  }

  /** The line after its label, cut into words. */
  List<String> words() {
    return Arrays.stream(body.split("[ ,;]+", -1))
        .filter(word -> !word.isEmpty())
        .map(this::unmasked)
        .toList();
  }

  /** Whether the name stood in quotes, so that it is surely one name. */
  boolean quotes(String name) {
    return quoted.contains(name);
  }

  /**
   * The arrows; none if the line is no chain.
   *
   * @param numberedNames whether a number after a space belongs to the name, as in "Rack 2"
   */
  List<Arrow> arrows(boolean numberedNames) {
    return arrows(body, numberedNames);
  }

  private List<Arrow> arrows(String text, boolean numberedNames) {
    Matcher sited = SITE_FIRST.matcher(text);
    boolean siteFirst = waits && label.isEmpty() && sited.matches();
    String site = siteFirst ? unmasked(sited.group(1)) : label;
    String statements = siteFirst ? sited.group(2) : text;
    // "New York - JFK,Boston" is a table's row.
    if (!hasAny(statements, "→←↔") && statements.matches(".*[,;][^ \\d.+−-].*")) {
      return List.of();
    }
    List<Arrow> arrows = new ArrayList<>();
    for (String statement : NEXT_STATEMENT.split(statements, -1)) {
      List<Arrow> chain = chain(site, statement, numberedNames);
      if (chain.isEmpty()) {
        return chain;
      }
      arrows.addAll(chain);
    }
    return arrows;
  }

  /** The arrows if hyphens without gaps are dashes, as in {@code A-B 4}. */
  List<Arrow> hyphens() {
    int start = waits && label.isEmpty() ? body.indexOf(' ') + 1 : 0;
    Matcher chain = HYPHENATED.matcher(body).region(start, body.length());
    if (!chain.lookingAt() || body.substring(0, start).contains("-")) {
      return List.of();
    }
    String signed = chain.group().replace('-', '—');
    return arrows(body.substring(0, start) + signed + body.substring(chain.end()), false);
  }

  private List<Arrow> chain(String site, String statement, boolean numberedNames) {
    Matcher tail = WEIGHT.matcher(statement);
    boolean weighed =
        hasAny(statement, SIGNS) && tail.find() && isWeight(statement, tail, numberedNames);
    String weight = weighed ? tail.group(2) : "";
    String rest = weighed ? statement.substring(0, tail.start()) : statement;
    String[] names = rest.split("[" + SIGNS + "]", -1);
    List<Arrow> arrows = new ArrayList<>();
    int signAt = -1;
    for (int at = 1; at < names.length; at++) {
      signAt += names[at - 1].length() + 1;
      char sign = rest.charAt(signAt);
      String near = unmasked(names[at - 1]);
      for (String name : names[at].split("[,;]", -1)) {
        String far = unmasked(name);
        if (near.isEmpty() || far.isEmpty() || hasAny(names[at - 1], ",;")) {
          return List.of();
        }
        Kind kind = sign == '—' ? Kind.DASH : sign == '↔' ? Kind.BOTH_WAYS : Kind.ONE_WAY;
        arrows.add(
            sign == '←'
                ? new Arrow(place, site, far, near, kind, weight)
                : new Arrow(place, site, near, far, kind, weight));
      }
    }
    return arrows;
  }

  private boolean isWeight(String statement, Matcher tail, boolean numberedNames) {
    String before = statement.substring(0, tail.start());
    return switch (tail.group(1)) {
      case " " -> !numberedNames || before.matches(".* \\d+");
      case ":" -> !before.contains(":");
      case ",", ", " -> {
        boolean namesAreNumbers = before.matches("\\d+[" + SIGNS + "].*");
        if (namesAreNumbers && !waits) {
          throw place.bad(
              "the number after the comma may be a node or a weight; give each link a line, and"
                  + " its weight after a space");
        }
        yield !namesAreNumbers;
      }
      default -> true;
    };
  }

  private static String withSigns(String text) {
    Matcher weighed = WEIGHED_ARROW.matcher(text);
    String moved = text;
    if (weighed.find()) {
      String weight = weighed.group(2);
      if (weighed.find()) {
        return text;
      }
      moved = weighed.replaceFirst(" $1--$3 ") + "=" + weight;
    }
    String signed = ARROW.matcher(moved).replaceAll(ArrowLine::sign);
    return PADDED_SIGN.matcher(signed).replaceAll("$1");
  }

  private static String sign(MatchResult arrow) {
    String text = arrow.group();
    if (hasAny(text, "↔⇔⟷⟺⇄⇆⇋⇌") || (text.startsWith("<") && text.endsWith(">"))) {
      return "↔";
    }
    if (hasAny(text, "<←⇐⟵⟸⬅↤")) {
      return "←";
    }
    return text.matches(SHAFT + "+") ? "—" : "→";
  }

  private static boolean hasAny(String text, String characters) {
    return text.chars().anyMatch(c -> characters.indexOf(c) >= 0);
  }

  /** A spreadsheet quotes arrows and numbers too; any other quoted text is a name. */
  private String mask(MatchResult quote) {
    String text = quote.group(1).replace("\"\"", "\"");
    if (text.isEmpty() || text.matches(HEADED + "|[-–—]+|" + NUMBER + "|\\w+:")) {
      return text;
    }
    quoted.add(text);
    return "\0" + (quoted.size() - 1) + "\0";
  }

  private String unmasked(String text) {
    return MASK.matcher(text.strip())
        .replaceAll(mask -> Matcher.quoteReplacement(quoted.get(Integer.parseInt(mask.group(1)))));
  }
}
