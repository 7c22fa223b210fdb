package frond.cli.web.data;

import com.fasterxml.jackson.annotation.JsonInclude;
import frond.cli.console.Text;
import frond.topologies.model.Coordinates;
import frond.topologies.model.Link;
import frond.topologies.model.Node;
import frond.topologies.model.Topology;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A network to draw.
 *
 * @param linkCount of those that are up
 * @param down the indexes of the others
 * @param leftOut why there are no nodes and links here
 */
public record NetworkData(
    String name,
    int nodeCount,
    long hostCount,
    int linkCount,
    boolean geographic,
    List<NodeData> nodes,
    List<LinkData> links,
    List<Integer> down,
    List<String> notes,
    @Nullable String leftOut) {
  private static final int MOST_NODES = 8_000;
  private static final int MOST_LINKS = 20_000;

  /** On the Earth, x is the longitude and y the latitude. */
  public record NodeData(
      String name,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean host,
      @Nullable Double x,
      @Nullable Double y) {
    /** A drawing's position means nothing among places on the Earth, and is left out there. */
    public static NodeData of(Node node, boolean geographic) {
      String name = Text.printable(node.name());
      boolean host = node.role() == Node.Role.HOST;
      if (node.coordinates() instanceof Coordinates.Geographic place) {
        return new NodeData(name, host, place.longitude(), place.latitude());
      }
      return !geographic && node.coordinates() instanceof Coordinates.Planar point
          ? new NodeData(name, host, point.x(), point.y())
          : new NodeData(name, host, null, null);
    }
  }

  /** The ports' names are the file's own, where it has any. */
  record LinkData(
      int a,
      int b,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean oneWay,
      @Nullable String portA,
      @Nullable String portB) {
    static LinkData of(Link link) {
      return new LinkData(
          link.a().node(),
          link.b().node(),
          link.backward() == null,
          portName(link.a()),
          portName(link.b()));
    }

    private static @Nullable String portName(Link.End end) {
      return end.portName() == null ? null : Text.printable(end.portName());
    }
  }

  /** Whether a browser can lay the network out and redraw it without a long wait. */
  static boolean isDrawn(Topology topology) {
    return topology.nodeCount() <= MOST_NODES && topology.linkCount() <= MOST_LINKS;
  }

  public static boolean isGeographic(Topology topology) {
    return topology.nodes().stream()
        .anyMatch(node -> node.coordinates() instanceof Coordinates.Geographic);
  }

  static NetworkData of(Topology topology, List<String> notes) {
    boolean drawn = isDrawn(topology);
    boolean geographic = isGeographic(topology);
    return new NetworkData(
        Text.printable(topology.name()),
        topology.nodeCount(),
        topology.hasHosts() ? topology.endpoints().length : 0,
        topology.workingLinkCount(),
        geographic,
        drawn
            ? topology.nodes().stream().map(node -> NodeData.of(node, geographic)).toList()
            : List.of(),
        drawn ? topology.links().stream().map(LinkData::of).toList() : List.of(),
        topology.linksDown().stream().boxed().toList(),
        notes,
        drawn
            ? null
            : "Only networks of up to %s and %s are drawn. frond route, trace, verify and sweep give the same facts as text."
                .formatted(Text.count(MOST_NODES, "node"), Text.count(MOST_LINKS, "link")));
  }
}
