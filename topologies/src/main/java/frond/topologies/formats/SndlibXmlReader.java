package frond.topologies.formats;

import frond.topologies.read.Draft;
import frond.topologies.read.NodeDraft;
import frond.topologies.text.Source;

/** SNDlib's XML format. */
final class SndlibXmlReader {
  private SndlibXmlReader() {}

  static void read(Source source, Draft draft) {
    XmlElement root = XmlElement.parse(source);
    SndlibNetwork network = new SndlibNetwork(draft);
    for (XmlElement element : root.all("networkStructure", "nodes", "node")) {
      NodeDraft node = draft.declare(element.place(), element.require("id"));
      for (XmlElement at : element.all("coordinates")) {
        network.locate(node, number(child(at, "x")), number(child(at, "y")));
      }
    }
    for (XmlElement link : root.all("networkStructure", "links", "link")) {
      network.link(
          link.place(),
          text(link, "source"),
          text(link, "target"),
          numberOr(0, link, "preInstalledModule", "capacity"),
          numberOr(0, link, "routingCost"));
    }
    for (XmlElement demand : root.all("demands", "demand")) {
      double amount = numberOr(1, demand, "routingUnit") * number(child(demand, "demandValue"));
      draft.demands().add(demand.place(), text(demand, "source"), text(demand, "target"), amount);
    }
    network.finish(
        root.all("networkStructure", "nodes").stream()
            .noneMatch(nodes -> nodes.attribute("coordinatesType").orElse("").equals("pixel")));
  }

  private static XmlElement child(XmlElement parent, String name) {
    return parent
        .first(name)
        .orElseThrow(() -> parent.place().bad("<" + parent.name() + "> has no <" + name + ">"));
  }

  private static String text(XmlElement parent, String name) {
    return child(parent, name).text().strip();
  }

  private static double numberOr(double otherwise, XmlElement parent, String... path) {
    return parent.first(path).map(SndlibXmlReader::number).orElse(otherwise);
  }

  private static double number(XmlElement element) {
    return element.place().number(element.name(), element.text().strip());
  }
}
