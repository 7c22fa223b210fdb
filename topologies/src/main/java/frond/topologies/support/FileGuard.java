package frond.topologies.support;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a command's outputs off its inputs and off each other.
 *
 * <p>The command names its outputs before it starts. Every reader reports the file that it opens,
 * so a file that only another input names, such as a scenario's topology, is as safe as one on the
 * command line. Files are told apart by device and inode, never by name. Devices and pipes hold
 * nothing that could be lost, so they may be named any number of times.
 */
public final class FileGuard {
  private static final ThreadLocal<@Nullable FileGuard> CURRENT = new ThreadLocal<>();

  /** A file by the name that the user knows, and the option that writes it. */
  private record Output(Path name, String option) {}

  private final Map<Object, Path> inputs = new HashMap<>();
  private final Map<Object, Output> outputs = new HashMap<>();

  private FileGuard() {}

  /** Runs a command under a guard. One that runs inside another shares that one's guard. */
  public static <T> T around(Function<FileGuard, T> command) {
    FileGuard outer = CURRENT.get();
    if (outer != null) {
      return command.apply(outer);
    }
    FileGuard guard = new FileGuard();
    CURRENT.set(guard);
    try {
      return command.apply(guard);
    } finally {
      CURRENT.remove();
    }
  }

  /** Reports an input to this thread's guard, if there is one, which refuses it if it is output. */
  public static void reading(Path file) {
    FileGuard guard = CURRENT.get();
    if (guard != null) {
      identityOf(file).ifPresent(identity -> guard.addInput(identity, file));
    }
  }

  /** The last check before a file is replaced, for a command that went on after a refusal. */
  static void replacing(Path file) {
    FileGuard guard = CURRENT.get();
    if (guard != null) {
      identityOf(file).ifPresent(identity -> guard.requireNoInput(identity, file, "writing"));
    }
  }

  /** Takes a file that {@link WholeFile} will write, and makes sure that it can. */
  public void willWrite(Path file, String option) {
    addOutput(file, option, true);
  }

  /** Takes a file that will be added to where it stands. */
  public void willAppend(Path file, String option) {
    addOutput(file, option, !Files.exists(file));
  }

  /** Makes sure that a folder takes new files, or else that it can be made. */
  public static void requireWritableFolder(Path folder) {
    Path nearest = folder.toAbsolutePath();
    while (!Files.exists(nearest, LinkOption.NOFOLLOW_LINKS)) {
      nearest = Objects.requireNonNull(nearest.getParent());
    }
    try {
      if (!Files.isDirectory(nearest)) {
        throw new FileSystemException(null, null, nearest.getFileName() + " is no folder");
      }
      tryWritingIn(nearest);
    } catch (IOException e) {
      throw FileErrors.writing(folder, e);
    }
  }

  /**
   * Takes the command's standard output, once its other outputs are known.
   *
   * @return false if it is a file that an option has taken, as by {@code -o /dev/stdout}
   */
  public boolean willPrint(Path standardOutput) {
    Optional<Object> identity = identityOf(standardOutput);
    Output other = identity.map(outputs::get).orElse(null);
    if (other != null && isDescriptor(other.name())) {
      return false;
    }
    Path name = other == null ? standardOutput : other.name();
    identity.ifPresent(file -> addOutput(file, new Output(name, "standard output")));
    return true;
  }

  private void addInput(Object identity, Path file) {
    inputs.putIfAbsent(identity, file);
    Output output = outputs.get(identity);
    if (output != null) {
      requireNoInput(identity, output.name(), output.option());
    }
  }

  private void addOutput(Path file, String option, boolean makesAFile) {
    try {
      Destination destination = Destination.of(file);
      Output output = new Output(file, option);
      if (Files.exists(file)) {
        identityOf(file).ifPresent(identity -> addOutput(identity, output));
      } else {
        addOutput(destination.path(), output);
      }
      destination.requirePermission();
      if (makesAFile && destination.kind() == Destination.Kind.FILE) {
        tryWritingIn(destination.folder());
      }
    } catch (IOException e) {
      throw FileErrors.writing(file, e);
    }
  }

  private void addOutput(Object identity, Output output) {
    requireNoInput(identity, output.name(), output.option());
    Output other = outputs.putIfAbsent(identity, output);
    if (other != null) {
      throw BadInputException.in(
          output.name(),
          "%s and %s cannot go to one file".formatted(other.option(), output.option()));
    }
  }

  private void requireNoInput(Object identity, Path output, String option) {
    Path input = inputs.get(identity);
    if (input != null) {
      String alias = input.equals(output) || isDescriptor(output) ? "" : " as " + output;
      throw BadInputException.in(
          input,
          "this is an input, and %s would overwrite it%s; name another file"
              .formatted(option, alias));
    }
  }

  /** Only an attempt tells: permissions do not show a read-only disk, and do not bind root. */
  private static void tryWritingIn(Path folder) throws IOException {
    Files.delete(Files.createFile(Destination.draftIn(folder)));
  }

  private static boolean isDescriptor(Path file) {
    try {
      return Destination.of(file).kind() == Destination.Kind.DESCRIPTOR;
    } catch (IOException e) {
      throw FileErrors.writing(file, e);
    }
  }

  /** The same for every name of an ordinary file; empty for anything else. */
  private static Optional<Object> identityOf(Path file) {
    try {
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
      if (!found.isRegularFile()) {
        return Optional.empty();
      }
      return Optional.of(found.fileKey() == null ? file.toRealPath() : found.fileKey());
    } catch (IOException missing) {
      return Optional.empty(); // whoever opens it says so
    }
  }
}
