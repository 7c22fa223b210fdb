package frond.release;

import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's relative links lead to files and headings that exist. */
class ManualLinksTest {
  private static final Path ROOT = SharedData.root();
  private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^```.*?^```");
  private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:)([^)#]*)#?([^)]*)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

  private record Link(Path file, String anchor) {}

  /** The README, and then the pages under docs. */
  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
          .filter(path -> path.toString().endsWith(".md"))
          .toList();
    }
  }

  @Test
  void noLinkIsBroken() throws IOException {
    List<String> broken = new ArrayList<>(brokenLinks(ROOT.resolve("CHANGELOG.md")));
    for (Path page : pages()) {
      broken.addAll(brokenLinks(page));
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void anotherPageLinksToEveryPage() throws IOException {
    List<Path> linked = new ArrayList<>();
    for (Path page : pages()) {
      links(page).stream().map(Link::file).filter(file -> !file.equals(page)).forEach(linked::add);
    }
    assertThat(pages().stream().skip(1).filter(page -> !linked.contains(page))).isEmpty();
  }

  @Test
  void findsAMissingFileAndAMissingHeading(@TempDir Path folder) throws IOException {
    Path page = folder.resolve("a.md");
    Files.writeString(
        page,
        """
        ## 1. Use `--json`, too
        [good](#1-use---json-too) [good](a.md) [bad](b.md) [bad](a.md#comment)
        ```sh
        # comment
        ```
        """);
    assertThat(brokenLinks(page)).containsExactly("a.md: b.md#", "a.md: a.md#comment");
  }

  private static List<String> brokenLinks(Path page) throws IOException {
    List<String> broken = new ArrayList<>();
    for (Link link : links(page)) {
      if (!Files.exists(link.file())
          || (!link.anchor().isEmpty() && !anchors(link.file()).contains(link.anchor()))) {
        broken.add(page.getFileName() + ": " + link.file().getFileName() + "#" + link.anchor());
      }
    }
    return broken;
  }

  private static List<Link> links(Path page) throws IOException {
    return LINK.matcher(prose(page))
        .results()
        .map(
            link ->
                new Link(
                    link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1)).normalize(),
                    link.group(2)))
        .toList();
  }

  /** As GitHub makes them: lower case, without punctuation, and with hyphens for spaces. */
  private static List<String> anchors(Path page) throws IOException {
    return HEADING
        .matcher(prose(page))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("[^\\p{L}\\p{N}_ -]", "").replace(' ', '-'))
        .toList();
  }

  private static String prose(Path page) throws IOException {
    return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
  }
}
