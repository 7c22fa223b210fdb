package frond.cli.console;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers and names as a person reads them. */
public final class Text {
  private Text() {}

  /** A whole number with its thousands marked. */
  public static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** "1 link", "2 links"; also "classes", "switches" and "entries". */
  public static String count(long number, String noun) {
    return count(number) + " " + (number == 1 ? noun : plural(noun));
  }

  private static String plural(String noun) {
    if (noun.endsWith("ry")) {
      return noun.substring(0, noun.length() - 1) + "ies";
    }
    return noun + (noun.endsWith("s") || noun.endsWith("ch") ? "es" : "s");
  }

  /** The start of a heading, as in "abilene: 11 nodes, 14 links". */
  public static String network(String name, int nodes, int links) {
    return name + ": " + count(nodes, "node") + ", " + count(links, "link");
  }

  public static String yesOrNo(boolean holds) {
    return holds ? "yes" : "no";
  }

  public static String fixed(double number, int decimals) {
    return String.format(Locale.ROOT, "%,." + decimals + "f", number);
  }

  /** A finite number to six significant digits, without trailing zeros. */
  public static String number(double number) {
    return new BigDecimal(number, new MathContext(6)).stripTrailingZeros().toPlainString();
  }

  /** A link's load: routes, which groups may split, or the demands' unit. */
  public static String load(double load) {
    return load >= 1000
        ? fixed(load, 0)
        : number(new BigDecimal(load, new MathContext(4)).doubleValue());
  }

  /** Escapes control characters, so that a name from a file cannot drive the terminal. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (Character.isISOControl(c)) {
        safe.append("\\x%02x".formatted((int) c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }
}
