package frond.cli.web.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import frond.cli.web.data.Study;
import frond.topologies.model.Topology;
import frond.topologies.read.ReadOptions;
import frond.topologies.support.BadInputException;
import frond.topologies.support.FileErrors;
import frond.topologies.text.Source;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * The networks that pages have open, and their latest studies. The least used make room.
 *
 * <p>A key stands in a page's address, so it outlives the server. It is a built-in network's name,
 * or else a name and a digest. So the links that a bookmark fails are never another network's.
 */
final class OpenNetworks {
  private static final int MOST_NETWORKS = 8;
  private static final int MOST_STUDIES = 6;
  private static final int MOST_FILES = 4;
  private static final String DIGEST = "@";
  private static final int KEPT_DIGITS_FROM = 24;

  private final Map<String, Opened> pinned = new HashMap<>();
  private final Map<String, Opened> networks = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<String, Source> files = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<Choice, Study> studies = new LinkedHashMap<>(16, 0.75f, true);

  /** Adds a network for as long as the server runs. */
  synchronized Choice pin(Opened network) {
    Topology topology = network.topology();
    String shape =
        topology.links().stream()
            .map(
                link ->
                    topology.nodeName(link.a().node()) + " " + topology.nodeName(link.b().node()))
            .collect(Collectors.joining("\n"));
    String key = key(topology.name(), shape);
    pinned.put(key, network);
    return network.asOpened(key);
  }

  /** Adds a network that cannot be opened again once it has made room. */
  Choice add(Opened network) {
    return add(key(network.topology().name(), UUID.randomUUID().toString()), network);
  }

  Choice add(Source upload, ReadOptions options) {
    return add(key(upload), Opened.read(upload, options));
  }

  Choice addBuiltIn(String name) {
    return add(name, Opened.builtIn(name));
  }

  private synchronized Choice add(String key, Opened network) {
    networks.put(key, network);
    trim(networks, MOST_NETWORKS);
    return network.asOpened(key);
  }

  /** Keeps a file that is no network, such as an algorithm's input, and returns its key. */
  synchronized String keep(Source upload) {
    String key = key(upload);
    files.put(key, upload);
    trim(files, MOST_FILES);
    return key;
  }

  synchronized Source file(String key) {
    return Optional.ofNullable(files.get(key)).orElseThrow(() -> gone(key));
  }

  private static String key(Source upload) {
    try (InputStream in = upload.stream()) {
      return key(upload.name(), in.readAllBytes());
    } catch (IOException e) {
      throw FileErrors.reading(upload.name(), e);
    }
  }

  private static String key(String name, String content) {
    return key(name, content.getBytes(UTF_8));
  }

  private static String key(String name, byte[] content) {
    return name + DIGEST + UUID.nameUUIDFromBytes(content).toString().substring(KEPT_DIGITS_FROM);
  }

  private static BadInputException gone(String key) {
    return new BadInputException(
        "frond no longer holds %s; open it again to go on from here"
            .formatted(Source.quote(key.replaceFirst(DIGEST + "\\w*$", ""))));
  }

  synchronized boolean has(Choice choice) {
    return networks.containsKey(choice.network());
  }

  /** The network of a bookmark or of a reloaded page, as it was opened. */
  Choice again(String key) {
    return find(key).asOpened(key);
  }

  private Opened find(String key) {
    synchronized (this) {
      Opened held = networks.getOrDefault(key, pinned.get(key));
      if (held != null) {
        return held;
      }
    }
    if (key.contains(DIGEST)) {
      throw gone(key);
    }
    Opened made = Opened.builtIn(key);
    add(key, made);
    return made;
  }

  Study study(Choice choice) {
    return study(choice, find(choice.network()));
  }

  private synchronized Study study(Choice choice, Opened network) {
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
