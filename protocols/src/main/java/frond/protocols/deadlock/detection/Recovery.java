package frond.protocols.deadlock.detection;

import frond.protocols.deadlock.manager.Deadlock;
import frond.protocols.deadlock.manager.Message;
import frond.protocols.deadlock.manager.Request;
import frond.protocols.deadlock.manager.Site;
import frond.protocols.deadlock.manager.Station;
import frond.protocols.deadlock.manager.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One site's part in rolling back a victim, where many stations may find deadlocks at once.
 *
 * <p>A deadlock lasts only until some member is rolled back. A detector cannot know whether another
 * has just done that, and could then join waits that never existed together. So a token first
 * visits the members, oldest first, and pins each one that is still blocked by the same request. No
 * other token passes a pinned member, or rolls it back. At the last member, the victim, the whole
 * deadlock is thus certain to stand, and only then is it declared. Tokens pin in one order, so they
 * never wait for each other in a circle.
 */
final class Recovery {
  /**
   * A deadlock that is being confirmed.
   *
   * @param origin the member whose search found it, if that search must hear how it ended
   */
  private record Case(Deadlock deadlock, @Nullable Request origin) {}

  /** The token, on its way to the member at this place. */
  private record Confirm(Case suspected, int place) implements Message {
    Request member() {
      return suspected.deadlock().members().get(place);
    }

    @Override
    public String toString() {
      return "confirm(" + member() + " in " + suspected.deadlock() + ")";
    }
  }

  /** The case is closed, because this member has been rolled back, now or earlier. */
  private record Unpin(Case closed, List<Request> pinned, Request gone) implements Message {
    @Override
    public String toString() {
      return "unpin(" + pinned + ", " + gone + " is gone)";
    }
  }

  private final Site site;
  private final BiConsumer<Request, Request> searchAgain;
  private final Map<Request, List<Confirm>> pins = new HashMap<>(); // with the tokens held up there

  Recovery(Site site) {
    this(site, (origin, gone) -> {});
  }

  /**
   * For a detector whose search may have passed other deadlocks by.
   *
   * @param searchAgain is given the origin of a closed case, if that is still blocked, and the
   *     member that is gone
   */
  Recovery(Site site, BiConsumer<Request, Request> searchAgain) {
    this.site = site;
    this.searchAgain = searchAgain;
  }

  /** Acts on a find. Without recovery nobody is ever rolled back, so it needs no confirming. */
  static void found(Station finder, Deadlock deadlock, @Nullable Request origin, boolean recover) {
    if (recover) {
      finder.note(() -> "finds " + deadlock + ", and has it confirmed");
      Confirm token = new Confirm(new Case(deadlock, origin), 0);
      finder.send(token.member().job().home(), token);
    } else {
      finder.declare(deadlock);
    }
  }

  void receive(Message message) {
    if (message instanceof Confirm token) {
      visit(token);
    } else {
      unpin((Unpin) message);
    }
  }

  private void visit(Confirm token) {
    Request member = token.member();
    Deadlock deadlock = token.suspected().deadlock();
    List<Confirm> heldUp = pins.get(member);
    if (heldUp != null) {
      site.explain(() -> "holds the token up: another has pinned " + member);
      heldUp.add(token);
    } else if (!isBlocked(member)) {
      site.explain(() -> "drops the case: " + member + " is no longer blocked by that request");
      close(token, member);
    } else if (member.equals(deadlock.victim())) {
      site.explain(
          () -> member + " is the youngest member, and it and all the others are still blocked");
      site.declare(deadlock);
      site.transaction(member.job()).abort(member);
      close(token, member);
    } else {
      site.explain(() -> "pins " + member + ", which is still blocked, and passes the token on");
      pins.put(member, new ArrayList<>());
      Confirm next = new Confirm(token.suspected(), token.place() + 1);
      site.send(next.member().job().home(), next);
    }
  }

  private void close(Confirm token, Request gone) {
    Case closed = token.suspected();
    Map<Integer, List<Request>> pinnedAt = new LinkedHashMap<>();
    for (Request member : closed.deadlock().members().subList(0, token.place())) {
      pinnedAt.computeIfAbsent(member.job().home(), home -> new ArrayList<>()).add(member);
    }
    if (closed.origin() != null && !closed.origin().equals(gone)) {
      pinnedAt.putIfAbsent(closed.origin().job().home(), List.of());
    }
    pinnedAt.forEach((home, pinned) -> site.send(home, new Unpin(closed, pinned, gone)));
  }

  private void unpin(Unpin news) {
    site.explain(
        () ->
            "the case is closed, since "
                + news.gone()
                + " is gone"
                + (news.pinned().isEmpty() ? "" : ", so it unpins " + Table.listed(news.pinned())));
    List<Confirm> heldUp = new ArrayList<>();
    news.pinned().forEach(member -> heldUp.addAll(Objects.requireNonNull(pins.remove(member))));
    for (Confirm token : heldUp) {
      if (token.suspected().deadlock().members().contains(news.gone())) {
        close(token, news.gone());
      } else {
        visit(token);
      }
    }
    Request origin = news.closed().origin();
    if (origin != null && origin.job().home() == site.number() && isBlocked(origin)) {
      searchAgain.accept(origin, news.gone());
    }
  }

  private boolean isBlocked(Request request) {
    return site.transaction(request.job()).isBlockedBy(request);
  }
}
