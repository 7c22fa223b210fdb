package frond.cli.console;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The process's standard output. It keeps its first error, which a PrintWriter would hide. */
public final class StandardOutput extends OutputStream {
  /** The name by which to find the file behind it. */
  public static final Path NAME = Path.of("/dev/stdout");

  private final OutputStream out = new FileOutputStream(FileDescriptor.out);
  private @Nullable IOException failure;

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  /** Takes nothing after an error, so that the output is cut off but has no gap. */
  @Override
  public synchronized void write(byte[] bytes, int from, int length) throws IOException {
    if (failure != null) {
      throw failure;
    }
    try {
      out.write(bytes, from, length);
    } catch (IOException e) {
      failure = e;
      throw e;
    }
  }

  /** Why output was lost, unless its reader only wanted no more, as {@code head} does. */
  public synchronized Optional<IOException> loss() {
    return Optional.ofNullable(failure).filter(error -> !isBrokenPipe(error));
  }

  /** Java shows no errno, and the message is in the user's language: so break a pipe to compare. */
  private static boolean isBrokenPipe(IOException error) {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return false;
    } catch (IOException brokenPipe) {
      return Objects.equals(error.getMessage(), brokenPipe.getMessage());
    }
  }
}
