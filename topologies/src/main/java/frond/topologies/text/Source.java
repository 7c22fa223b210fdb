package frond.topologies.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import frond.topologies.support.BadInputException;
import frond.topologies.support.FileErrors;
import frond.topologies.support.FileGuard;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The content of a user's file, read once (so a pipe will do), and the name to blame it by. */
public final class Source {
  private static final int HEAD_BYTES = 1 << 16;
  private static final int LONGEST_QUOTE = 60;

  private final String name;
  private final byte[] bytes;
  private final @Nullable Path file;

  private Source(String name, byte[] bytes, @Nullable Path file) {
    this.name = name;
    this.bytes = bytes;
    this.file = file;
  }

  /** Reads a file, and unpacks it if its name ends in {@code .gz}. */
  public static Source of(Path file) {
    try (InputStream in = open(file)) {
      requireRoom(file.toString(), Files.size(file));
      return new Source(file.toString(), readAll(file.toString(), in), file);
    } catch (IOException e) {
      throw FileErrors.reading(file, e);
    }
  }

  /** Reads a stream to its end. */
  public static Source of(String name, InputStream in) throws IOException {
    return new Source(name, readAll(name, in), null);
  }

  /** Content that is no file here, such as an upload. No file beside it is ever read. */
  public static Source of(String name, byte[] bytes) {
    return new Source(name, bytes.clone(), null);
  }

  public static Source of(String name, String text) {
    return new Source(name, text.getBytes(UTF_8), null);
  }

  private static byte[] readAll(String name, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
    requireRoom(name, bytes.length);
    return bytes;
  }

  private static void requireRoom(String name, long size) {
    if (size > Limits.FILE_BYTES) {
      throw BadInputException.in(
          name, "larger than the limit of " + (Limits.FILE_BYTES >> 20) + " MiB");
    }
  }

  /** A file's bytes, unpacked if its name ends in {@code .gz}. */
  public static InputStream open(Path file) throws IOException {
    FileGuard.reading(file);
    InputStream in = Files.newInputStream(file);
    try {
      return file.toString().endsWith(".gz") ? new GZIPInputStream(in) : in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** A piece of a file as a message shows it: in quotes, and short. */
  public static String quote(String text) {
    boolean cut = text.length() > LONGEST_QUOTE;
    return "'" + (cut ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "'";
  }

  public String name() {
    return name;
  }

  /** The name without its folder and extension. */
  public String stem() {
    String last = name.substring(name.lastIndexOf('/') + 1);
    return last.replaceFirst("(?<=.)\\.\\w+(\\.gz)?$", "");
  }

  /** The file of the same stem with another extension, if there is one. */
  public Optional<Path> sibling(String extension) {
    Optional<Path> found =
        Optional.ofNullable(file)
            .map(path -> path.resolveSibling(stem() + extension))
            .filter(Files::isRegularFile);
    found.ifPresent(FileGuard::reading); // here, as a caller may forgive a sibling's faults
    return found;
  }

  /** The bytes, for a format that states its own encoding. */
  public InputStream stream() {
    return new ByteArrayInputStream(bytes);
  }

  /** The UTF-8 text, without a byte-order mark and with every line end as {@code \n}. */
  public String text() {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (text.indexOf('\0') >= 0) {
        throw new CharacterCodingException();
      }
      return tidy(text);
    } catch (CharacterCodingException e) {
      throw BinaryFiles.describe(bytes)
          .map(kind -> BadInputException.in(name, kind))
          .orElseGet(() -> FileErrors.reading(name, e));
    }
  }

  /** The text, for a format that is read line by line, whose lines have a limit. */
  public String textOfLines() {
    int start = 0;
    long line = 1;
    for (int at = 0; at < bytes.length; at++) {
      if (bytes[at] == '\n' || bytes[at] == '\r') {
        line += bytes[at] == '\n' && at > 0 && bytes[at - 1] == '\r' ? 0 : 1;
        start = at + 1;
      } else if (at - start >= Limits.LINE_BYTES) {
        String limit = "longer than the limit of " + (Limits.LINE_BYTES >> 20) + " MiB a line";
        throw new Place(name, line).bad(BinaryFiles.describe(bytes).orElse(limit));
      }
    }
    return text();
  }

  /** Hands over every line, without the white space at its ends. */
  public void forEachLine(BiConsumer<Place, String> action) {
    long number = 0;
    for (Iterator<String> lines = textOfLines().lines().iterator(); lines.hasNext(); ) {
      action.accept(new Place(name, ++number), lines.next().strip());
    }
  }

  /** The beginning of the text, from which to tell the format. Never fails. */
  public String head() {
    return tidy(new String(bytes, 0, Math.min(bytes.length, HEAD_BYTES), UTF_8));
  }

  private static String tidy(String text) {
    String unmarked = text.startsWith("\uFEFF") ? text.substring(1) : text;
    return unmarked.replace("\r\n", "\n").replace('\r', '\n');
  }
}
