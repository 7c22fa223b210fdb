package frond.topologies.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;

/** Writes a file whole or not at all: a failure leaves what was there before. */
public final class WholeFile {
  private WholeFile() {}

  /** Writes a file's content to {@code out}. */
  @FunctionalInterface
  public interface Content<T> {
    void writeTo(T out) throws IOException;
  }

  /** Whether this names an ordinary file, present or not, and no device, pipe or descriptor. */
  public static boolean isReplaceable(Path file) {
    try {
      return Destination.of(file).kind() == Destination.Kind.FILE;
    } catch (IOException e) {
      throw FileErrors.writing(file, e);
    }
  }

  /** Writes UTF-8 text. */
  public static void writeText(Path file, Content<Writer> content) {
    write(
        file,
        stream -> {
          try (Writer out = new OutputStreamWriter(stream, UTF_8)) {
            content.writeTo(out);
          }
        });
  }

  /** A device, a pipe or /dev/stdout cannot be replaced, so it takes the content as it comes. */
  public static void write(Path file, Content<OutputStream> content) {
    try {
      Destination destination = Destination.of(file);
      destination.requirePermission();
      FileGuard.replacing(file);
      if (destination.kind() == Destination.Kind.FILE) {
        replace(destination, content);
      } else {
        fill(destination.append(), content);
      }
    } catch (IOException e) {
      throw FileErrors.writing(file, e);
    }
  }

  private static void replace(Destination destination, Content<OutputStream> content)
      throws IOException {
    Path file = destination.path();
    Path draft = Destination.draftIn(destination.folder());
    draft.toFile().deleteOnExit();
    try {
      OutputStream out = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
      fill(
          out,
          buffered -> {
            keepPermissions(file, draft);
            content.writeTo(buffered);
          });
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void keepPermissions(Path file, Path draft) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
    if (view != null && Files.exists(file)) {
      view.setPermissions(Files.getPosixFilePermissions(file));
    }
  }

  private static void fill(OutputStream stream, Content<OutputStream> content) throws IOException {
    try (OutputStream out = new BufferedOutputStream(stream, 1 << 16)) {
      content.writeTo(out);
    }
  }
}
