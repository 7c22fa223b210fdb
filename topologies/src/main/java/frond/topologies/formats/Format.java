package frond.topologies.formats;

import frond.topologies.infiniband.IbnetdiscoverReader;
import frond.topologies.infiniband.PortListReader;
import frond.topologies.infiniband.SubnetListReader;
import frond.topologies.lists.AdjacencyMatrixReader;
import frond.topologies.lists.AsRelationshipsReader;
import frond.topologies.lists.EdgeListReader;
import frond.topologies.read.Draft;
import frond.topologies.read.Loaded;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Source;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The formats that frond reads, each with what marks the start of its files. The first wins. */
public enum Format {
  SNDLIB_XML("SNDlib XML", "\\A<(?s:.*)<networkStructure"),
  GRAPHML("GraphML", "\\A<[?!]|\\A<[\\w:]++[^>]*+>\\s*+(<|\\z)|\\A<graphml"),
  SUBNET_LIST("opensm-subnet.lst", "\\A\\{ \\S++ Ports:"),
  MINIEDIT(
      "MiniEdit",
      "\\A\\{(?=(?s:.*)\"opts\"\\s*+:\\s*+\\{)(?s:.*)\"(hosts|switches)\"\\s*+:\\s*+\\["),
  P4("P4 topology", "\\A\\{(?!(?s:.*)\"nodes\"\\s*+:)(?s:.*)\"(hosts|switches)\"\\s*+:\\s*+[{\\[]"),
  NODE_LINK("node-link JSON", "\\A\\{\\s*+([\"}/']|\\z)|\\A\\[\\s*+([{\\]]|\\[(?!\\s*+\\d))"),
  DOT("DOT", "\\A(strict\\s++)?(di)?graph\\b\\s*+(\"[^\"]*+\"|[^\\s{\\[]*+)\\s*+(\\{|\\z)"),
  GML("GML", "^\\h*+graph\\s*+\\[|\\ACreator\\h++\""),
  SNDLIB("SNDlib", "\\A\\?SNDlib|^\\h*+NODES\\s*+\\("),
  REPETITA("REPETITA", "\\ANODES(\\h++\\d++)?\\s++(label\\h++x\\b|\\z)"),
  IBNETDISCOVER(
      "ibnetdiscover", "^\\h*+(Switch|H?Ca|Rt)\\h++\\d++\\h++\"|^(switchguid|caguid|vendid)=0x"),
  IBNETDISCOVER_PORTS(
      "ibnetdiscover -p", "^\\h*+(SW|CA|RT)\\h++\\d++\\h++\\d++\\h++0x\\p{XDigit}++\\h"),
  IBLINKINFO("iblinkinfo", "\\d\\[[ \\d]*+]\\h*+==\\("),
  CONTAINERLAB("containerlab", "(?-i)^topology:(?s:.*)[\\s{](nodes|kinds|links):"),
  NS3_RDMA(
      "ns-3 RDMA topology",
      "\\A\\d++\\h++\\d++\\h++\\d++.*+\\n[\\d\\s]*?^\\h*+\\d++\\h++\\d++\\h++\\d\\S*+\\h++\\d[\\d.e-]*+[mun]?s\\b"),
  ANYNET("BookSim anynet", "^\\h*+(router|node)\\h++\\d++\\h++(router|node)\\h++\\d"),
  ROCKETFUEL_MAP("Rocketfuel map", "^\\d++\\h++@.*\\h->\\h"),
  AS_RELATIONSHIPS("CAIDA AS relationships", ""),
  MATRIX("adjacency matrix", ""),
  EDGE_LIST("edge list", "");

  /** Formats that frond knows and does not read, and which could pass for an edge list. */
  private enum Unread {
    SLURM("Slurm's topology.conf", "^\\h*+(Switch|Block)Name="),
    HTSIM(
        "a topology of htsim",
        "^\\h*+(Tiers|Podsize|Radix_Down)\\h++\\d++\\s++(Podsize|Tier|Radix_Up)\\h"),
    BRITE("the output of BRITE", "^Topology:\\h*+\\(\\h*+\\d++\\h++Nodes"),
    PAJEK("a Pajek network", "^\\*Vertices\\h++\\d"),
    DIMACS("a DIMACS graph", "^p\\h++(edge|col|sp|max|min)\\h++\\d++\\h++\\d"),
    TGF("Trivial Graph Format", "\\A(?:\\d++\\h++[^\\d\\s].*+\\n)++#\\h*+\\n\\d++\\h++\\d"),
    MERMAID("a Mermaid diagram", "^\\h*+(graph|flowchart)\\h++(TD|TB|BT|LR|RL);?\\h*+$"),
    MININET("a Mininet script", "^\\h*+(from|import)\\h++mininet\\b"),
    MININET_LINKS("what Mininet's 'links' prints", "-eth\\d++ \\(OK OK\\)"),
    NS3_SETTINGS("an ns-3 RDMA simulator's settings", "^TOPOLOGY_FILE\\h"),
    NS2("an ns-2 script", "^\\h*+\\$ns_?\\h++(du|sim)plex-link\\h");

    private final String title;
    private final String signature;

    Unread(String title, String signature) {
      this.title = title;
      this.signature = signature;
    }
  }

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
    return of(source, List.of(values()));
  }

  /** The same for a file of demands, where any plain table counts as an edge list. */
  static Format ofDemands(Source source) {
    return of(
        source,
        Arrays.stream(values())
            .filter(format -> !format.signature.isEmpty() || format == EDGE_LIST)
            .toList());
  }

  private static Format of(Source source, List<Format> formats) {
    String head = PREAMBLE.matcher(source.head()).replaceFirst("");
    if (TABLES.matcher(head).find()) {
      throw BadInputException.in(
          source.name(), "holds forwarding tables, not a topology; give it with --tables");
    }
    Format found =
        formats.stream().filter(format -> format.marks(source, head)).findFirst().orElseThrow();
    if (found == EDGE_LIST) {
      if (REPETITA_DEMANDS.matcher(head).find()) {
        throw BadInputException.in(source.name(), "holds demands, not a topology");
      }
      for (Unread other : Unread.values()) {
        if (occurs(other.signature, head)) {
          throw BadInputException.in(
              source.name(), "this looks like " + other.title + ", which frond does not read");
        }
      }
    }
    return found;
  }

  private boolean marks(Source source, String head) {
    return occurs(signature, head)
        && switch (this) {
          case AS_RELATIONSHIPS -> AsRelationshipsReader.recognises(source);
          case MATRIX -> AdjacencyMatrixReader.recognises(source);
          default -> true;
        };
  }

  private static boolean occurs(String signature, String head) {
    return Pattern.compile("(?im)" + signature).matcher(head).find();
  }

  private static String noneOfThem() {
    return Arrays.stream(values())
        .map(Format::title)
        .sorted(String.CASE_INSENSITIVE_ORDER)
        .collect(Collectors.joining(", ", "not a format that frond reads (", ")"));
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
      case P4 -> JsonCursor.readFile(source, json -> P4Reader.read(json, draft));
      case IBNETDISCOVER_PORTS -> PortListReader.readDiscovered(source, draft);
      case IBLINKINFO -> PortListReader.readLinkInfo(source, draft);
      case CONTAINERLAB -> ContainerlabReader.read(source, draft);
      case NS3_RDMA -> Ns3RdmaReader.read(source, draft);
      case AS_RELATIONSHIPS -> AsRelationshipsReader.read(source, draft);
      case MATRIX -> AdjacencyMatrixReader.read(source, draft);
      case EDGE_LIST -> EdgeListReader.read(source, draft, noneOfThem());
    }
    return draft.finish(title);
  }
}
