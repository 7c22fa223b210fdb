package frond.emulator.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import frond.topologies.support.BadInputException;
import frond.topologies.support.FileErrors;
import frond.topologies.text.Limits;
import frond.topologies.text.Source;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A sweep's file, to which each run is added, and forced to the disk, as soon as it is done. */
public final class Journal implements Sweep.Store, AutoCloseable {
  private final Path path;
  private final FileChannel file;
  private final Map<Integer, SweepRun> runs = new HashMap<>();

  /** Opens or starts the file. One that holds anything but this sweep's runs is left untouched. */
  public Journal(Path path, String fingerprint) {
    this.path = path;
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw BadInputException.in(path, "a sweep can resume only from an ordinary file");
    }
    try {
      file = FileChannel.open(path, CREATE, READ, WRITE);
    } catch (IOException e) {
      throw FileErrors.writing(path, e);
    }
    try {
      resume(fingerprint);
    } catch (BadInputException e) {
      close();
      throw e;
    }
  }

  private void resume(String fingerprint) {
    try {
      if (file.tryLock() == null) {
        throw BadInputException.in(path, "another sweep is writing to it; give each shard a file");
      }
      if (file.size() > Limits.FILE_BYTES) {
        throw BadInputException.in(path, "too large for a sweep's file; use more shards");
      }
      String text = new String(Channels.newInputStream(file).readAllBytes(), UTF_8);
      String kept = withoutCutOffLine(text, fingerprint);
      for (SweepRun run : SweepFiles.read(Source.of(path.toString(), kept))) {
        if (!run.sweep().equals(fingerprint)) {
          throw BadInputException.in(
              path, "it holds a sweep with other input or options; choose another file");
        }
        runs.put(run.run(), run);
      }
      file.truncate(kept.getBytes(UTF_8).length);
      if (!kept.isEmpty() && !kept.endsWith("\n")) {
        append("\n");
      }
    } catch (IOException e) {
      throw FileErrors.writing(path, e);
    }
  }

  /** A crash can leave half a line, which is known by how this sweep's lines begin. */
  private static String withoutCutOffLine(String text, String fingerprint) {
    String opening = "{\"format\":" + SweepRun.FORMAT + ",\"sweep\":\"" + fingerprint;
    int lastLine = text.lastIndexOf('\n') + 1;
    String rest = text.substring(lastLine);
    boolean ours = rest.startsWith(opening) || opening.startsWith(rest);
    return ours && !rest.endsWith("}}") ? text.substring(0, lastLine) : text;
  }

  /** How many runs it holds. */
  public synchronized int size() {
    return runs.size();
  }

  @Override
  public synchronized Optional<SweepRun> find(int run) {
    return Optional.ofNullable(runs.get(run));
  }

  @Override
  public synchronized void keep(SweepRun run) {
    try {
      if (runs.putIfAbsent(run.run(), run) == null) {
        append(SweepFiles.line(run));
      }
    } catch (IOException e) {
      throw FileErrors.writing(path, e);
    }
  }

  private void append(String text) throws IOException {
    ByteBuffer bytes = UTF_8.encode(text);
    while (bytes.hasRemaining()) {
      file.write(bytes);
    }
    file.force(false);
  }

  @Override
  public synchronized void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw FileErrors.writing(path, e);
    }
  }
}
