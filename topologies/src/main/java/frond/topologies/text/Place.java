package frond.topologies.text;

import frond.topologies.support.BadInputException;

/** A line of a file, counted from 1; 0 stands for the whole file. */
public record Place(String source, long line) {
  public static Place whole(String source) {
    return new Place(source, 0);
  }

  public BadInputException bad(String cause) {
    return line == 0
        ? BadInputException.in(source, cause)
        : BadInputException.at(source, line, cause);
  }

  /** Reads a finite number written as programs write it, or blames this line. */
  public double number(String what, String text) {
    if (Numbers.isPlain(text)) {
      double value = Double.parseDouble(text);
      if (Double.isFinite(value)) {
        return value + 0.0; // no negative zero
      }
      throw bad("the " + what + " " + Source.quote(text) + " is too large");
    }
    throw bad("the " + what + " " + Source.quote(text) + " is not a number");
  }

  /** Reads a whole number from 0 up, or blames this line. */
  public int count(String what, String text) {
    double value = number(what, text);
    if (value < 0 || value != (int) value) {
      throw bad("the " + what + " " + Source.quote(text) + " is not a whole number from 0 to 2^31");
    }
    return (int) value;
  }
}
