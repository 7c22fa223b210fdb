package frond.cli.web.live;

import frond.cli.web.data.Study;
import frond.topologies.support.BadInputException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** The networks that pages have open, and their latest studies. The least used make room. */
final class OpenNetworks {
  private static final int MOST_NETWORKS = 8;
  private static final int MOST_STUDIES = 6;

  private final Map<String, Opened> pinned = new HashMap<>();
  private final Map<String, Opened> networks = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<Choice, Study> studies = new LinkedHashMap<>(16, 0.75f, true);

  /** Adds a network for as long as the server runs. */
  synchronized Choice pin(Opened network) {
    return put(pinned, network);
  }

  synchronized Choice add(Opened network) {
    Choice choice = put(networks, network);
    trim(networks, MOST_NETWORKS);
    return choice;
  }

  /** A key is never used again, so a page left from an earlier server gets no other's network. */
  private static Choice put(Map<String, Opened> map, Opened network) {
    String key = UUID.randomUUID().toString();
    map.put(key, network);
    return network.asOpened(key);
  }

  synchronized boolean has(Choice choice) {
    return networks.containsKey(choice.network());
  }

  synchronized Study study(Choice choice) {
    Opened network = networks.getOrDefault(choice.network(), pinned.get(choice.network()));
    if (network == null) {
      throw new BadInputException(
          "this network is no longer open; open it again, or reload the page");
    }
    Study study = studies.computeIfAbsent(choice.intact(), network::under);
    if (!choice.failed().isEmpty()) {
      Study intact = study;
      study =
          studies.computeIfAbsent(
              choice, damaged -> intact.withLinksDown(network.existing(damaged.failed())));
    }
    trim(studies, MOST_STUDIES);
    return study;
  }

  private static void trim(Map<?, ?> byUse, int most) {
    while (byUse.size() > most) {
      byUse.remove(byUse.keySet().iterator().next());
    }
  }
}
