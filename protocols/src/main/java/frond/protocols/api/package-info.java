/**
 * What an algorithm declares in order to be run and checked.
 *
 * <h2>Writing an algorithm</h2>
 *
 * <p>An algorithm of your own is one Java file, such as {@code examples/FloodMax.java}. {@code
 * frond run FILE.java} compiles it, and gives it the schedules, faults, shrinking and diagrams of
 * the built-in ones.
 *
 * <ol>
 *   <li><b>Write the process</b> as an {@link frond.protocols.runtime.Actor}: a state machine that
 *       sees only its own ports, numbered from 0, and its messages, which are immutable values. It
 *       has no thread, clock or randomness, and all its effects go through the {@link
 *       frond.protocols.runtime.Outbox}. To wait, call {@code out.setTimer} and override {@code
 *       timeout}. To hear of crashed neighbours and failed links, implement {@link
 *       frond.protocols.runtime.PortWatcher}. To return from a crash, override {@code restart}.
 *   <li><b>Let it explain itself.</b> {@code out.note} adds a line to the story that every run
 *       prints. For {@code --log}, {@code out.explain} says why a message is taken or ignored, and
 *       {@code describe} lists the variables. None of these texts is made unless it is asked for.
 *   <li><b>Declare it</b> in a public subclass of {@link frond.protocols.api.Algorithm}, with a
 *       name, a summary, assumptions and options. {@code Assumption.reliable()} says that nothing
 *       fails; pass it {@code Assumption.FIFO} if links must keep order.
 *   <li><b>Say what must hold.</b> {@code read} runs once, and returns a function from a seed to a
 *       {@link frond.protocols.api.Trial}: fresh processes on a {@link
 *       frond.protocols.runtime.Network} (the real links, a ring or a complete graph), and an
 *       observer whose lambdas can look into all of them. {@code always} is judged after every
 *       step, so look only at {@code state.lastNode()} to keep large runs fast. {@code eventually}
 *       is judged when nothing is left to happen, or when {@code until} ends the run.
 *   <li><b>Try to break it</b> with {@code --seeds} and {@code --exhaustive}, which goes much
 *       further with {@code comparingStatesBy}. It visits a state once, so an observer that
 *       remembers the order of steps at different nodes sees only one such order. An exception in a
 *       process is a failure like any other, and gets a trace.
 * </ol>
 *
 * <p>To build it in, move the file into a package of this module, and mark its class with Google's
 * {@code AutoService} for {@code Algorithm}. {@code frond run --list} then names it.
 */
@NullMarked
package frond.protocols.api;

import org.jspecify.annotations.NullMarked;
