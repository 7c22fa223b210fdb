package frond.cli.web.live;

import com.fasterxml.jackson.databind.JsonNode;
import frond.topologies.support.BadInputException;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a page looks at. Every request carries it, so pages do not disturb each other.
 *
 * @param network the key of one that is open
 * @param failed the indexes of links
 */
record Choice(
    String network,
    String scheme,
    String buffers,
    String classes,
    String protect,
    Set<Integer> failed) {
  static Choice of(JsonNode json) {
    if (!json.isObject()) {
      throw new BadInputException("no network is open");
    }
    Set<Integer> failed = new TreeSet<>();
    json.path("failed")
        .forEach(link -> failed.add((int) Fields.whole(link, "a link", 0, Integer.MAX_VALUE)));
    return new Choice(
        json.path("network").asText(),
        json.path("scheme").asText(),
        json.path("buffers").asText(),
        json.path("classes").asText(),
        json.path("protect").asText(),
        failed);
  }

  Choice intact() {
    return new Choice(network, scheme, buffers, classes, protect, Set.of());
  }
}
