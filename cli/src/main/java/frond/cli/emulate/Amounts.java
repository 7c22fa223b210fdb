package frond.cli.emulate;

import frond.emulator.hardware.Time;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Times, rates and loads as a person reads them: four digits, and the unit that suits. */
final class Amounts {
  private static final MathContext DIGITS = new MathContext(4);
  private static final int STEP = 1000;

  private Amounts() {}

  /** An emulated {@link Time}. */
  static String time(double time) {
    return time == 0 ? "0" : scaled(time, List.of("ps", "ns", "us", "ms", "s"));
  }

  static String seconds(double seconds) {
    return time(seconds * Time.SECOND);
  }

  static String rate(double bitsPerSecond) {
    return scaled(bitsPerSecond, List.of("bit/s", "kbit/s", "Mbit/s", "Gbit/s", "Tbit/s"));
  }

  static String number(double value) {
    return new BigDecimal(value, DIGITS).stripTrailingZeros().toPlainString();
  }

  private static String scaled(double value, List<String> units) {
    int unit = 0;
    double rest = value;
    for (; rest >= STEP && unit < units.size() - 1; unit++) {
      rest /= STEP;
    }
    return number(rest) + " " + units.get(unit);
  }
}
