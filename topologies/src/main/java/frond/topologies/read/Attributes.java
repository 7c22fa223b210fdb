package frond.topologies.read;

import frond.topologies.text.Numbers;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The keys and values of one node, link or graph. Keys are found whatever their letter case and
 * underscores; a nested key is written {@code outer.inner}.
 */
public final class Attributes {
  /** A value with its key as the file spells it. */
  public record Value(String key, String text, Place place) {
    public double number() {
      return place.number(key, text.strip());
    }

    public boolean isTrue() {
      return text.equals("1") || text.equalsIgnoreCase("true");
    }
  }

  private final Place place;
  private final Map<String, Value> values = new LinkedHashMap<>();

  /** No attributes yet, for the thing that starts at {@code place}. */
  public Attributes(Place place) {
    this.place = place;
  }

  public Place place() {
    return place;
  }

  public void put(String key, String text, Place where) {
    boolean verbatim = key.startsWith(Vocabulary.ATTRIBUTE_PREFIX);
    values.put(verbatim ? key : normal(key), new Value(key, text, where));
  }

  public void putAll(Attributes others) {
    values.putAll(others.values);
  }

  /** The same values, for a thing that starts elsewhere. */
  public Attributes copyAt(Place elsewhere) {
    Attributes copy = new Attributes(elsewhere);
    copy.putAll(this);
    return copy;
  }

  /** A copy in which {@code outer.key} is also found as {@code key}. */
  public Attributes lifting(String outer) {
    Attributes copy = copyAt(place);
    for (Value value : values.values()) {
      if (value.key().startsWith(outer + ".")) {
        copy.put(value.key().substring(outer.length() + 1), value.text(), value.place());
      }
    }
    return copy;
  }

  /** The value of the first of these keys that has one that is not empty. */
  public Optional<Value> first(String... keys) {
    for (String key : keys) {
      Value value = values.get(normal(key));
      if (value != null && !value.text().isEmpty()) {
        return Optional.of(value);
      }
    }
    return Optional.empty();
  }

  /** The same for keys that hold numbers, where {@code NaN} and its like stand for no value. */
  public Optional<Value> amount(String... keys) {
    for (String key : keys) {
      Optional<Value> value = first(key).filter(found -> !Numbers.isMissing(found.text()));
      if (value.isPresent()) {
        return value;
      }
    }
    return Optional.empty();
  }

  public Optional<String> text(String... keys) {
    return first(keys).map(Value::text);
  }

  /** The text of the first of these keys, without which the {@code owner} is bad input. */
  public String require(String owner, String... keys) {
    return text(keys).orElseThrow(() -> place.bad(owner + " has no " + Source.quote(keys[0])));
  }

  Iterable<Value> all() {
    return values.values();
  }

  private static String normal(String key) {
    return key.toLowerCase(Locale.ROOT).replace("_", "");
  }
}
