package frond.topologies.infiniband;

import frond.topologies.model.Node;
import frond.topologies.support.BadInputException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a switch, or one port of an adapter, is known in a subnet. It is kept in the node's
 * attributes, so it outlasts a plan file or a conversion.
 *
 * @param lid the first local identifier, or 0 if none has been assigned
 * @param lmc the port answers to 2 to the power of this many LIDs
 */
public record Address(long guid, int lid, int lmc) {
  /** The port of a switch that stands for the switch itself. */
  public static final String SWITCH_PORT = "0";

  /** The node attribute that holds an adapter's own GUID, which need not be any of its ports'. */
  public static final String ADAPTER_GUID = "infiniband.guid";

  public static final int HIGHEST_LID = 0xBFFF;
  static final int HIGHEST_LMC = 7;

  private static final Pattern NUMBERED_PORT = Pattern.compile("infiniband\\.([1-9]\\d{0,2})");

  /** The address of a node's port, where the fabric's file gave one. */
  public static Optional<Address> of(Node node, String port) {
    return Optional.ofNullable(node.attributes().get(key(port))).map(text -> parse(node, text));
  }

  /** The addresses of the aggregation nodes inside a switch, by the number of their port. */
  public static SortedMap<Integer, Address> builtInto(Node node) {
    SortedMap<Integer, Address> found = new TreeMap<>();
    node.attributes()
        .forEach(
            (key, text) -> {
              Matcher port = NUMBERED_PORT.matcher(key);
              if (node.role() == Node.Role.SWITCH && port.matches()) {
                found.put(Integer.parseInt(port.group(1)), parse(node, text));
              }
            });
    return found;
  }

  /** The node attribute that holds a port's address. */
  public static String key(String port) {
    return "infiniband." + port;
  }

  public static String format(long guid) {
    return "0x" + HexFormat.of().toHexDigits(guid);
  }

  public int lidCount() {
    return lid == 0 ? 0 : 1 << lmc;
  }

  /** The attribute's value. */
  public String text() {
    return format(guid) + " lid " + lid + " lmc " + lmc;
  }

  private static Address parse(Node node, String text) {
    String[] words = text.toLowerCase(Locale.ROOT).split(" ", -1);
    try {
      if (words.length == 5 && words[0].startsWith("0x")) {
        long guid = Long.parseUnsignedLong(words[0].substring(2), 16);
        Address address = new Address(guid, Integer.parseInt(words[2]), Integer.parseInt(words[4]));
        if (address.isValid()) {
          return address;
        }
      }
    } catch (NumberFormatException e) {
      throw malformed(node, text);
    }
    throw malformed(node, text);
  }

  boolean isValid() {
    return lid >= 0 && lmc >= 0 && lmc <= HIGHEST_LMC && lid <= HIGHEST_LID + 1 - (1 << lmc);
  }

  private static BadInputException malformed(Node node, String text) {
    return BadInputException.in(node.name(), "'" + text + "' is not '0xGUID lid N lmc N'");
  }
}
