package frond.cli.options;

import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.topologies.support.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose buffers and their classes, as a picocli mixin. */
public final class ClassOptions {
  @Option(
      names = "--buffers",
      paramLabel = "MODEL",
      description = "link: a pool for each incoming link (default); node: one in each switch.")
  private @Nullable BufferModel buffers;

  @Option(
      names = "--classes",
      paramLabel = "RULE",
      description = "Buffer classes: fewest (default), structured, hops, destination or none.")
  private @Nullable ClassScheme scheme;

  @Option(
      names = "--max-classes",
      paramLabel = "K",
      description = "Use at most K classes, and longer routes where those are too few.")
  private @Nullable Integer maxClasses;

  /** Whether the command line has any of these options. */
  public boolean given() {
    return buffers != null || scheme != null || maxClasses != null;
  }

  public ClassRequest request() {
    return request(ClassRequest.DEFAULT);
  }

  /** The options that ask for this, whatever the defaults are. */
  public static List<String> words(ClassRequest request) {
    List<String> words = new ArrayList<>();
    words.addAll(List.of("--buffers", Spelling.of(request.buffers())));
    words.addAll(List.of("--classes", Spelling.of(request.scheme())));
    if (request.maxClasses() != ClassRequest.NO_LIMIT) {
      words.addAll(List.of("--max-classes", String.valueOf(request.maxClasses())));
    }
    return words;
  }

  /** The options given, and {@code defaults} for the rest. A limit alone implies fewest. */
  public ClassRequest request(ClassRequest defaults) {
    return new ClassRequest(
        Objects.requireNonNullElse(buffers, defaults.buffers()),
        Objects.requireNonNullElse(
            scheme, maxClasses == null ? defaults.scheme() : ClassScheme.FEWEST),
        Objects.requireNonNullElse(maxClasses, defaults.maxClasses()));
  }
}
