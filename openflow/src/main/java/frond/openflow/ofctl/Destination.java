package frond.openflow.ofctl;

import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.util.regex.Pattern;

/** The two destination fields of an IPv4 packet, or masks for them. */
record Destination(long mac, long ip) {
  static final long WHOLE_MAC = (1L << 48) - 1;
  static final long WHOLE_IP = (1L << 32) - 1;

  private static final Pattern MAC = Pattern.compile("\\p{XDigit}{1,2}(:\\p{XDigit}{1,2}){5}");
  private static final String OCTET = "(25[0-5]|2[0-4]\\d|1?\\d?\\d)";
  private static final Pattern IP = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");

  Destination and(Destination mask) {
    return new Destination(mac & mask.mac, ip & mask.ip);
  }

  static long mac(Place place, String text) {
    if (!MAC.matcher(text).matches()) {
      throw place.bad(Source.quote(text) + " is not a MAC address");
    }
    return join(text.split(":", -1), 16);
  }

  static long ip(Place place, String text) {
    if (!IP.matcher(text).matches()) {
      throw place.bad(Source.quote(text) + " is not an IPv4 address");
    }
    return join(text.split("\\.", -1), 10);
  }

  /** What follows the slash: a prefix length or a dotted mask. */
  static long ipMask(Place place, String text) {
    return text.matches("[12]?\\d|3[012]")
        ? (WHOLE_IP << (32 - Integer.parseInt(text))) & WHOLE_IP
        : ip(place, text);
  }

  private static long join(String[] octets, int radix) {
    long value = 0;
    for (String octet : octets) {
      value = value << 8 | Integer.parseInt(octet, radix);
    }
    return value;
  }
}
