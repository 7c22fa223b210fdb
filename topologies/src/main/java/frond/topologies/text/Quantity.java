package frond.topologies.text;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Something measured in a unit, such as {@code 5ms} or {@code 10 Gbit/s}. */
public enum Quantity {
  /** In seconds. */
  DELAY("delay", "ms", "s, ms, us or ns"),
  /** In bits a second. */
  BANDWIDTH("bandwidth", "Mbit/s", "bit/s, kbit/s, Mbit/s, Gbit/s or Tbit/s");

  private static final Pattern AMOUNT =
      Pattern.compile("([-+]?[\\d.,]++(?:[eE][-+]?\\d++)?)\\h*+(.*)");
  private static final Pattern RATE =
      Pattern.compile("([kmgt]?)(b|bits?|bps|b/s|bits?/s(ec)?|be)?");

  private final String noun;
  private final String usualUnit;
  private final String units;

  Quantity(String noun, String usualUnit, String units) {
    this.noun = noun;
    this.usualUnit = usualUnit;
    this.units = units;
  }

  /** What a bare number is taken to count where the file does not say. */
  public String usualUnit() {
    return usualUnit;
  }

  /** The unit that a heading such as "Delay (us)" or "bandwidth_gbps" names, or the empty text. */
  public String unitIn(String heading) {
    return Arrays.stream(heading.split("[^\\p{L}/]+", -1))
        .filter(word -> powerOfTen(word).isPresent())
        .findFirst()
        .orElse("");
  }

  /** Reads an amount, which is in {@code unit} unless it names its own, and not negative. */
  public double parse(Place place, String text, String unit) {
    Matcher amount = AMOUNT.matcher(text.strip());
    boolean split = amount.matches();
    // Before a unit a comma is a decimal mark, unless it could as well set thousands apart.
    String digits = split ? amount.group(1).replaceFirst(",(?!\\d{3}$)", ".") : text;
    double value = place.number(noun, digits);
    String named = split && !amount.group(2).isEmpty() ? amount.group(2) : unit;
    OptionalInt power = powerOfTen(named);
    if (power.isEmpty()) {
      throw place.bad("the %s's unit %s is not %s".formatted(noun, Source.quote(named), units));
    }
    if (value < 0) {
      throw place.bad("the " + noun + " " + Source.quote(text) + " is negative");
    }
    double scaled = BigDecimal.valueOf(value).scaleByPowerOfTen(power.getAsInt()).doubleValue();
    if (Double.isInfinite(scaled)) {
      throw place.bad("the " + noun + " " + Source.quote(text) + " is too large");
    }
    return scaled;
  }

  private OptionalInt powerOfTen(String unit) {
    String lower = unit.toLowerCase(Locale.ROOT);
    if (this == BANDWIDTH) {
      Matcher rate = RATE.matcher(lower);
      // A capital B before "ps" or "/s" counts bytes.
      if (unit.isEmpty() || !rate.matches() || unit.matches(".?B(ps|/s)")) {
        return OptionalInt.empty();
      }
      return OptionalInt.of(rate.group(1).isEmpty() ? 0 : 3 + 3 * "kmgt".indexOf(rate.group(1)));
    }
    return switch (lower) {
      case "s", "sec", "seconds" -> OptionalInt.of(0);
      case "ms", "msec", "milliseconds" -> OptionalInt.of(-3);
      case "us", "µs", "μs", "usec", "microseconds" -> OptionalInt.of(-6);
      case "ns", "nsec", "nanoseconds" -> OptionalInt.of(-9);
      default -> OptionalInt.empty();
    };
  }
}
