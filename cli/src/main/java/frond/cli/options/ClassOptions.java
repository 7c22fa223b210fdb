package frond.cli.options;

import frond.cli.console.Flags;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.Protection;
import frond.plan.request.Request;
import frond.plan.request.RequestCodec;
import frond.plan.request.Setting;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose buffers, their classes and backups, as a picocli mixin. */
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

  @Option(
      names = "--protect",
      paramLabel = "WHAT",
      description =
          "links: add backups that switches take when any one link fails. Default: links for controller and mininet, else none.")
  private @Nullable Protection protection;

  /** Whether the command line has any of these options. */
  public boolean given() {
    return buffers != null || choosesRule() || protection != null;
  }

  boolean choosesProtection() {
    return protection != null;
  }

  /** Whether they say what to protect, and nothing else. */
  boolean onlyProtects() {
    return protection != null && buffers == null && !choosesRule();
  }

  /** Whether they ask for a rule of classes, and not only for a model of buffers. */
  boolean choosesRule() {
    return scheme != null || maxClasses != null;
  }

  /** Whether they ask for classes that frond assigns, or for routes that need fewer. */
  boolean addsClasses() {
    return choosesRule() && scheme != ClassScheme.NONE;
  }

  public ClassRequest request() {
    return request(ClassRequest.DEFAULT);
  }

  /** The options that ask for this, whatever the defaults are. */
  public static List<String> words(ClassRequest request) {
    Map<Setting, Object> values = RequestCodec.write(Request.DEFAULT.with(request));
    return Stream.of(Setting.BUFFERS, Setting.CLASSES, Setting.MAX_CLASSES, Setting.PROTECT)
        .filter(values::containsKey)
        .flatMap(setting -> Stream.of(Flags.of(setting), String.valueOf(values.get(setting))))
        .toList();
  }

  /** The options given, and {@code defaults} for the rest. */
  public ClassRequest request(ClassRequest defaults) {
    Map<Setting, String> values = new EnumMap<>(Setting.class);
    Flags.put(values, Setting.BUFFERS, buffers);
    Flags.put(values, Setting.CLASSES, scheme);
    Flags.put(values, Setting.MAX_CLASSES, maxClasses);
    Flags.put(values, Setting.PROTECT, protection);
    return RequestCodec.read(values, Request.DEFAULT.with(defaults)).classes();
  }
}
