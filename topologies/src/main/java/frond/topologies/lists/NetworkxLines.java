package frond.topologies.lists;

import frond.topologies.text.Numbers;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * NetworkX writes a list with Python's own notation and no quotes: {@code (0, 0) (0, 1) {'weight':
 * 3}}. This makes an ordinary table of it, line for line.
 */
final class NetworkxLines {
  private static final String TUPLE = "\\((?:[^()\"\\n]++|\\([^()\"\\n]*+\\))*+\\)";
  private static final String NAME = "(" + TUPLE + "|[^\\s,;|(\"#]++)";
  private static final Pattern TUPLE_ENDS =
      Pattern.compile("(?m)^" + NAME + "([ \\t,;|])" + NAME + "(?=\\2|$)");
  private static final Pattern DICTIONARY = Pattern.compile("(?m)([ \\t,;|])\\{(?:'.*)?} *$");
  private static final Pattern WEIGHT =
      Pattern.compile("[{ ]'(?:weight|cost)': (?:np\\.\\w++\\()?'?([^,})']++)");
  private static final Pattern TWO_WORDS = Pattern.compile("(?:(?:\"[^\"]*+\"|\\S++)\\h*+){2}");

  private NetworkxLines() {}

  static Source simplified(Source source) {
    String head = source.head();
    if (!DICTIONARY.matcher(head).find()
        && !(head.contains("(")
            && TUPLE_ENDS.matcher(head).results().anyMatch(NetworkxLines::hasTuple))) {
      return source;
    }
    StringBuilder text = new StringBuilder();
    source.forEachLine((place, line) -> text.append(simplified(place, line)).append('\n'));
    return Source.of(source.name(), text.toString());
  }

  private static String simplified(Place place, String line) {
    Matcher ends = TUPLE_ENDS.matcher(line);
    String quoted = ends.lookingAt() && hasTuple(ends) ? ends.replaceFirst("\"$1\"$2\"$3\"") : line;
    int brace = quoted.endsWith("}") ? quoted.indexOf('{') : -1;
    Matcher dictionary = DICTIONARY.matcher(quoted).region(Math.max(0, brace - 1), quoted.length());
    if (line.startsWith("#") || !dictionary.lookingAt()) {
      return quoted;
    }
    String names = quoted.substring(0, dictionary.start());
    boolean spaced = dictionary.group(1).equals(" ") && !names.endsWith(",");
    if (spaced && !TWO_WORDS.matcher(names).matches()) {
      throw place.bad(
          "cannot tell the two names in %s apart, since a space may be part of one; write the list with delimiter=','"
              .formatted(Source.quote(names)));
    }
    Matcher weight = WEIGHT.matcher(dictionary.group());
    boolean weighted = weight.find() && !Numbers.isMissing(weight.group(1));
    return weighted ? names + dictionary.group(1) + weight.group(1) : names;
  }

  private static boolean hasTuple(MatchResult ends) {
    return ends.group(1).contains(",") || ends.group(3).contains(",");
  }
}
