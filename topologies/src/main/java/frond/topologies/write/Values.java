package frond.topologies.write;

import java.math.BigDecimal;

/** Attribute values as text. */
final class Values {
  private Values() {}

  /** A number in full, without an exponent or a needless fraction; anything else as it prints. */
  static String text(Object value) {
    return value instanceof Double number ? decimal(number).toPlainString() : value.toString();
  }

  static BigDecimal decimal(double number) {
    BigDecimal shortest = BigDecimal.valueOf(number).stripTrailingZeros();
    return shortest.scale() < 0 ? shortest.setScale(0) : shortest;
  }
}
