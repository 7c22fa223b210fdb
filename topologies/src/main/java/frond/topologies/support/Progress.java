package frond.topologies.support;

/**
 * Told how far long work has come, from any thread. To cancel the work, throw {@link
 * java.util.concurrent.CancellationException} from {@link #report}.
 */
@FunctionalInterface
public interface Progress {
  Progress NONE = (task, done, total) -> {};

  void report(String task, long done, long total);
}
