package frond.protocols.api;

import frond.protocols.runtime.GlobalState;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * A claim about a run, judged on the true global state.
 *
 * @param evidence what to tell the user when it fails; may give an empty text
 */
public record Property<M>(
    String name, Predicate<GlobalState<M>> holds, Supplier<String> evidence) {}
