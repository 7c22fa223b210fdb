package frond.cli.console;

import java.util.concurrent.Callable;

/**
 * A picocli command that returns an {@link Exit} status. Mark the class with {@code
 * AutoService(Subcommand.class)} and frond finds it.
 */
public interface Subcommand extends Callable<Integer> {}
