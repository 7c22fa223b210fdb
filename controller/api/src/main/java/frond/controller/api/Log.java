package frond.controller.api;

/** Where a controller tells its operator what happens. Any thread may write to it. */
@FunctionalInterface
public interface Log {
  /** How much a line matters. */
  enum Level {
    INFO,
    WARNING
  }

  void write(Level level, String message);

  default void info(String message) {
    write(Level.INFO, message);
  }

  default void warn(String message) {
    write(Level.WARNING, message);
  }
}
