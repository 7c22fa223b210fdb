package frond.topologies.formats;

import frond.topologies.infiniband.IbnetdiscoverReader;
import frond.topologies.infiniband.SubnetListReader;
import frond.topologies.read.Draft;
import frond.topologies.read.Loaded;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.util.Arrays;
import java.util.regex.Pattern;

/** The formats that frond reads, each with what marks the start of its files. The first wins. */
public enum Format {
  SNDLIB_XML("SNDlib XML", "\\A<(?s:.*)<networkStructure"),
  GRAPHML("GraphML", "\\A<[?!]|\\A<[\\w:]++[^>]*+>\\s*+(<|\\z)|\\A<graphml"),
  SUBNET_LIST("opensm-subnet.lst", "\\A\\{ \\S++ Ports:"),
  MINIEDIT(
      "MiniEdit",
      "\\A\\{(?=(?s:.*)\"opts\"\\s*+:\\s*+\\{)(?s:.*)\"(hosts|switches)\"\\s*+:\\s*+\\["),
  NODE_LINK("node-link JSON", "\\A\\{\\s*+([\"}/']|\\z)|\\A\\[\\s*+[{\\[\\]]"),
  DOT("DOT", "\\A(strict\\s++)?(di)?graph\\b\\s*+(\"[^\"]*+\"|[^\\s{\\[]*+)\\s*+(\\{|\\z)"),
  GML("GML", "^\\h*+graph\\s*+\\[|\\ACreator\\h++\""),
  SNDLIB("SNDlib", "\\A\\?SNDlib|^\\h*+NODES\\s*+\\("),
  REPETITA("REPETITA", "\\ANODES(\\h++\\d++)?\\s++(label\\h++x\\b|\\z)"),
  IBNETDISCOVER(
      "ibnetdiscover", "^\\h*+(Switch|H?Ca|Rt)\\h++\\d++\\h++\"|^(switchguid|caguid|vendid)=0x"),
  ANYNET("BookSim anynet", "^\\h*+(router|node)\\h++\\d++\\h++(router|node)\\h++\\d"),
  ROCKETFUEL_MAP("Rocketfuel map", "^\\d++\\h++@.*\\h->\\h"),
  EDGE_LIST("edge list", "");

  private static final Pattern PREAMBLE =
      Pattern.compile("\\A(?:\\s++|(?:#|//).*+|/\\*(?s:.*?)\\*/)*+");
  private static final Pattern TABLES =
      Pattern.compile("(?m)^(Unicast lids|\\w++: Switch 0x|.{0,20}_FLOW reply| ?cookie=0x)");
  static final Pattern REPETITA_DEMANDS =
      Pattern.compile("(?im)^DEMANDS(\\h++\\d++)?\\s++label\\h++src");

  private final String title;
  private final String signature;

  Format(String title, String signature) {
    this.title = title;
    this.signature = signature;
  }

  /** The format that the content shows; the file's name plays no part. */
  public static Format of(Source source) {
    String head = PREAMBLE.matcher(source.head()).replaceFirst("");
    if (TABLES.matcher(head).find()) {
      throw BadInputException.in(
          source.name(), "holds forwarding tables, not a topology; give it with --tables");
    }
    Format found =
        Arrays.stream(values()).filter(format -> format.marks(head)).findFirst().orElseThrow();
    if (found == EDGE_LIST && REPETITA_DEMANDS.matcher(head).find()) {
      throw BadInputException.in(source.name(), "holds demands, not a topology");
    }
    return found;
  }

  private boolean marks(String head) {
    return Pattern.compile("(?im)" + signature).matcher(head).find();
  }

  public String title() {
    return title;
  }

  public Loaded read(Source source, ReadOptions options) {
    Draft draft = new Draft(source.name(), source.stem(), options);
    switch (this) {
      case SNDLIB_XML -> SndlibXmlReader.read(source, draft);
      case GRAPHML -> GraphMlReader.read(source, draft);
      case SUBNET_LIST -> SubnetListReader.read(source, draft);
      case MINIEDIT -> JsonCursor.readFile(source, json -> MiniEditReader.read(json, draft));
      case NODE_LINK -> JsonCursor.readFile(source, json -> NodeLinkReader.read(json, draft));
      case DOT -> DotReader.read(source, draft);
      case GML -> GmlReader.read(source, draft);
      case SNDLIB -> SndlibTextReader.read(source, draft);
      case REPETITA -> RepetitaReader.read(source, draft);
      case IBNETDISCOVER -> IbnetdiscoverReader.read(source, draft);
      case ANYNET -> AnynetReader.read(source, draft);
      case ROCKETFUEL_MAP -> RocketfuelMapReader.read(source, draft);
      case EDGE_LIST -> EdgeListReader.read(source, draft);
    }
    return draft.finish(title);
  }
}
