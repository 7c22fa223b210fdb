package frond.topologies.support;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** Puts the file system's errors into a user's words. */
public final class FileErrors {
  private FileErrors() {}

  public static BadInputException reading(Object file, IOException error) {
    // The full path shows which folder a relative name was looked for in.
    Object name =
        error instanceof NoSuchFileException missing && missing.getFile() != null
            ? Path.of(missing.getFile()).toAbsolutePath()
            : file;
    return BadInputException.in(name, cause(error, "no such file"));
  }

  public static BadInputException writing(Object file, IOException error) {
    return BadInputException.in(file, "cannot write: " + cause(error, "no such folder"));
  }

  private static String cause(IOException error, String whenMissing) {
    if (error instanceof NoSuchFileException) {
      return whenMissing;
    }
    if (error instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (error instanceof CharacterCodingException) {
      return "not UTF-8 text; save it as UTF-8";
    }
    String reason = error instanceof FileSystemException e ? e.getReason() : error.getMessage();
    return Objects.requireNonNullElse(reason, error.getClass().getSimpleName());
  }
}
