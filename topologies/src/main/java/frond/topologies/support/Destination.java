package frond.topologies.support;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;

/** Where an output's name leads, once its symbolic links are followed. */
record Destination(Path path, Kind kind) {
  /** Where Linux and the BSDs show a process its open files. */
  private static final Pattern DESCRIPTORS = Pattern.compile("/proc/\\d+(/task/\\d+)?/fd|/dev/fd");

  enum Kind {
    /** An ordinary file, which need not exist yet. */
    FILE,
    /** A device or a named pipe, such as /dev/null. */
    DEVICE,
    /** What the shell has opened for us, such as /dev/stdout. */
    DESCRIPTOR
  }

  static Destination of(Path name) throws IOException {
    Kind kind = kindOf(name); // which also refuses a loop of links
    Path path = name.toAbsolutePath();
    while (true) {
      Path folder = Objects.requireNonNull(path.getParent()).toRealPath();
      path = folder.resolve(path.getFileName());
      if (DESCRIPTORS.matcher(folder.toString()).matches()) {
        return new Destination(path, Kind.DESCRIPTOR);
      }
      if (!Files.isSymbolicLink(path)) {
        return new Destination(path, kind);
      }
      path = folder.resolve(Files.readSymbolicLink(path));
    }
  }

  private static Kind kindOf(Path name) throws IOException {
    try {
      BasicFileAttributes found = Files.readAttributes(name, BasicFileAttributes.class);
      if (found.isDirectory()) {
        throw new FileSystemException(name.toString(), null, "it is a folder");
      }
      return found.isRegularFile() ? Kind.FILE : Kind.DEVICE;
    } catch (NoSuchFileException notYet) {
      return Kind.FILE;
    }
  }

  /** Fails if what is there already is closed to writing. */
  void requirePermission() throws IOException {
    boolean permitted =
        kind == Kind.DESCRIPTOR
            ? Files.getPosixFilePermissions(path, LinkOption.NOFOLLOW_LINKS)
                .contains(PosixFilePermission.OWNER_WRITE)
            : !Files.exists(path) || Files.isWritable(path);
    if (!permitted) {
      throw new AccessDeniedException(path.toString());
    }
  }

  /** A name for a new, hidden file in this folder. */
  static Path draftIn(Path folder) {
    return folder.resolve(".frond-" + UUID.randomUUID() + ".tmp");
  }

  Path folder() {
    return Objects.requireNonNull(path.getParent());
  }

  /** Opens a device or a descriptor, to add to what it has taken so far. */
  OutputStream append() throws IOException {
    // Opened again by name, these two would get positions of their own, and be overwritten.
    if (kind == Kind.DESCRIPTOR && (path.endsWith("1") || path.endsWith("2"))) {
      return new FileOutputStream(path.endsWith("1") ? FileDescriptor.out : FileDescriptor.err) {
        @Override
        public void close() {
          // The rest of the command still prints here.
        }
      };
    }
    return Files.newOutputStream(path, StandardOpenOption.APPEND);
  }
}
