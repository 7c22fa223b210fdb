package frond.topologies.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Says what a file is that could not be read as text, where saving it again would not help. */
final class BinaryFiles {
  private static final int HEAD_BYTES = 512;

  /** How a file starts, and what to tell the user. The first wins. */
  private static final List<Map.Entry<String, String>> KINDS =
      List.of(
          Map.entry("\\x1f\\x8b", "packed with gzip; unpack it, or end its name in .gz"),
          Map.entry("BZh\\d|\\xfd7zXZ|\\(\\xb5/\\xfd", "packed with bzip2, xz or zstd; unpack it"),
          Map.entry(
              "PK\\x03\\x04|\\xd0\\xcf\\x11\\xe0",
              "a workbook or an archive, not text; save the sheet as CSV, or unpack the archive"),
          Map.entry("\\x89PNG|\\xff\\xd8\\xff|GIF8|RIFF|%PDF", "a picture or a PDF, not text"),
          // Text in UTF-16 has a byte-order mark, or no control character but NUL.
          Map.entry(
              "(?!\\xff\\xfe|\\xfe\\xff)(?s:.*)(?:[\\x01-\\x08\\x0e-\\x19]|\\x00{4})",
              "a binary file, not text"));

  private BinaryFiles() {}

  static Optional<String> describe(byte[] bytes) {
    String head = new String(bytes, 0, Math.min(bytes.length, HEAD_BYTES), ISO_8859_1);
    return KINDS.stream()
        .filter(kind -> Pattern.compile(kind.getKey()).matcher(head).lookingAt())
        .map(Map.Entry::getValue)
        .findFirst();
  }
}
