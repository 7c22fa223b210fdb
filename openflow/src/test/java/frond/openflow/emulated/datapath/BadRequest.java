package frond.openflow.emulated.datapath;

import java.util.List;

/**
 * A request, and the error that it must draw by the specification's numbers.
 *
 * @param shared whether Open vSwitch refuses it in the same way, and not only these switches
 */
record BadRequest(String what, String hex, int type, int code, boolean shared) {
  private static final String ANY = match("");
  private static final String IPV4 = "80000a02 0800";
  private static final String FRAME = "ffffffffffff 000000000001 0800";
  private static final String RULE_FILTER = "000000 ffffffff ffffffff" + zeros(20);

  static List<BadRequest> all() {
    return List.of(
        shared("unknown type", message(99, ""), 1, 1),
        shared("a reply", message(21, ""), 1, 1),
        shared("unknown multipart", message(18, "0063" + zeros(6)), 1, 2),
        shared("experimenter", message(4, "00abcdef 00000001"), 1, 3),
        shared("short flow-mod", message(14, zeros(16)), 1, 6),
        shared("unknown buffer", packetOut("00000007", "00000001", ""), 1, 8),
        own(
            "counters of table 254",
            message(18, "0001" + zeros(6) + "fe" + RULE_FILTER + ANY),
            1,
            9),
        shared("packet-out from FLOOD", packetOut("ffffffff", "fffffffb", FRAME), 1, 11),
        own("packet-out without a frame", packetOut("ffffffff", "00000001", "00"), 1, 12),
        own(
            "counters of an absent port",
            message(18, "0004" + zeros(6) + "00000009" + zeros(4)),
            1,
            11),
        shared("unknown action", doing("0063 0008 00000000"), 2, 0),
        own("push MPLS", doing("0013 0008 8847 0000"), 2, 0),
        shared("short output", doing("0000 0008 00000001"), 2, 1),
        shared("experimenter's action", doing("ffff 0010 00abcdef" + zeros(8)), 2, 2),
        shared("output to ANY", doing(output("ffffffff")), 2, 4),
        own("output to NORMAL", doing(output("fffffffa")), 2, 4),
        own("output to LOCAL", doing(output("fffffffe")), 2, 4),
        own("a rule's output to TABLE", doing(output("fffffff9")), 2, 4),
        shared("push of no tag", doing("0011 0008 0800 0000"), 2, 5),
        own("queue 8", doing("0015 0008 00000008"), 2, 8),
        shared("absent group", doing("0016 0008 00000001"), 2, 9),
        own("set the Ethernet type", doing("0019 0010 80000a02 0800" + zeros(6)), 2, 13),
        shared("set priority 9", doing("0019 0010 80000e01 09" + zeros(7)), 2, 15),
        shared("unknown instruction", add(ANY, "0063 0008 00000000"), 3, 0),
        own("an instruction twice", add(ANY, "0001 0008 01000000".repeat(2)), 3, 1),
        own("meter", add(ANY, "0006 0008 00000001"), 3, 1),
        shared("go backwards", add(ANY, "0001 0008 00000000"), 3, 2),
        shared("experimenter's instruction", add(ANY, "ffff 0008 00abcdef"), 3, 5),
        shared("long goto", add(ANY, "0001 0010 01000000" + zeros(8)), 3, 7),
        shared("unknown type of match", add("0002 0004 00000000", ""), 4, 0),
        shared("a field cut short", matching("80000606 0000"), 4, 1),
        shared("value outside its mask", matching(IPV4 + "80001908 0a000001 ffffff00"), 4, 5),
        shared("unknown field", matching("8000fe04 00000000"), 4, 6),
        own("MPLS label", matching("80000a02 8847 80004404 00000001"), 4, 6),
        shared("priority 9", matching("80000c02 1001 80000e01 09"), 4, 7),
        shared("masked type", matching("80000b04 0800 ff00"), 4, 8),
        shared("address without IPv4", matching("80001804 0a000001"), 4, 9),
        shared("UDP port without UDP", matching(IPV4 + "80002002 0009"), 4, 9),
        shared("priority without a tag", matching("80000e01 01"), 4, 9),
        shared("a field twice", matching(IPV4 + IPV4), 4, 10),
        own("add to every table", flowMod("ff", "00", "0000", ANY), 5, 2),
        shared("unknown command", flowMod("00", "09", "0000", ANY), 5, 6),
        shared("unknown flag", flowMod("00", "00", "0100", ANY), 5, 7),
        shared("an indirect group without a bucket", message(15, "0000 0200 00000001"), 6, 1),
        shared(
            "failover that watches nothing",
            message(15, "0000 0300 00000001 0010 0000" + "ff".repeat(8) + zeros(4)),
            6,
            1),
        shared(
            "a weight outside a select group",
            message(15, "0000 0000 00000001 0010 0002" + "ff".repeat(8) + zeros(4)),
            6,
            1),
        shared("unknown type of group", message(15, "0000 0900 00000001"), 6, 10),
        shared("unknown command for a group", message(15, "0009 0000 00000001"), 6, 11),
        shared("a bucket cut short", message(15, "0000 0100 00000001 0010 0001 00000001"), 6, 12),
        shared("change an absent group", message(15, "0001 0000 00000001"), 6, 8),
        shared("change an absent port", message(16, "00000009" + zeros(28)), 7, 0),
        shared("change another's port", message(16, "00000001" + zeros(28)), 7, 1),
        own("change an absent table", message(17, "fe000000 00000000"), 8, 0),
        shared("queues of an absent port", message(22, "00000009 00000000"), 9, 0),
        own("reassemble fragments", message(9, "0002 0080"), 10, 0),
        shared("unknown role", message(24, "00000009" + zeros(12)), 11, 2),
        own("add a meter", message(29, "0000 0001 00000001"), 12, 10),
        own("change the tables", message(18, "000c" + zeros(6) + "0040" + zeros(62)), 13, 5));
  }

  private static BadRequest shared(String what, String hex, int type, int code) {
    return new BadRequest(what, hex, type, code, true);
  }

  private static BadRequest own(String what, String hex, int type, int code) {
    return new BadRequest(what, hex, type, code, false);
  }

  private static String message(int type, String body) {
    return "04%02x%04x00001234%s".formatted(type, 8 + size(body), body.replace(" ", ""));
  }

  private static String packetOut(String buffer, String inPort, String frame) {
    return message(13, buffer + inPort + zeros(8) + frame);
  }

  private static String flowMod(String table, String command, String flags, String rest) {
    return message(
        14, zeros(16) + table + command + zeros(6) + "ff".repeat(12) + flags + zeros(2) + rest);
  }

  private static String add(String match, String instructions) {
    return flowMod("00", "00", "0000", match + instructions);
  }

  private static String match(String fields) {
    int length = 4 + size(fields);
    return "0001%04x%s%s".formatted(length, fields, zeros(-length & 7));
  }

  private static String matching(String fields) {
    return add(match(fields), "");
  }

  private static String doing(String actions) {
    return add(ANY, "0004%04x00000000%s".formatted(8 + size(actions), actions));
  }

  private static String output(String port) {
    return "0000 0010" + port + zeros(8);
  }

  private static int size(String hex) {
    return hex.replace(" ", "").length() / 2;
  }

  private static String zeros(int bytes) {
    return "00".repeat(bytes);
  }

  @Override
  public String toString() {
    return what;
  }
}
