package frond.protocols.deadlock.manager;

import frond.protocols.deadlock.manager.LockMessage.Grant;
import frond.protocols.deadlock.manager.LockMessage.Refuse;
import frond.protocols.deadlock.manager.LockMessage.Retry;
import frond.protocols.deadlock.workload.Resource;
import frond.protocols.runtime.Variables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One row of a site's lock table: an exclusive lock, its holder and its queue. */
public final class Lock {
  private final Resource resource;
  private final Site site;
  private final Set<Request> queue = new LinkedHashSet<>(); // empty while there is no holder
  private final List<Request> refused = new ArrayList<>();
  private @Nullable Request holder;

  Lock(Resource resource, Site site) {
    this.resource = resource;
    this.site = site;
  }

  public Resource resource() {
    return resource;
  }

  public Optional<Request> holder() {
    return Optional.ofNullable(holder);
  }

  /** What this request waits for here, if it is in the queue. */
  public Optional<Wait> waitOf(Request request) {
    return holder().filter(h -> queue.contains(request)).map(h -> new Wait(request, resource, h));
  }

  /** The queue's edges in the site's wait-for graph. */
  public List<Wait> waits() {
    Request current = holder;
    return current == null
        ? List.of()
        : queue.stream().map(waiter -> new Wait(waiter, resource, current)).toList();
  }

  void describe(Variables variables) {
    variables
        .entry("Locked_by", resource, Table.listed(holder().stream().toList()))
        .entry("queue", resource, Table.listed(queue));
  }

  /** Makes a request the holder without a message, for a lock that is held as the run begins. */
  void assign(Request request) {
    holder = request;
    site.agent().locked(resource, request);
  }

  void ask(Request request) {
    if (holder == null) {
      site.explain(() -> resource + " is free, so " + request + " need not wait");
      grant(request);
      return;
    }
    Wait wait = new Wait(request, resource, holder);
    if (site.agent().mayWait(wait)) {
      queue.add(request);
      began(wait);
    } else {
      refused.add(request);
      site.send(request.job().home(), new Refuse(request, resource));
    }
  }

  void release(Request request) {
    if (request.equals(holder)) {
      site.explain(
          () ->
              request
                  + " gives "
                  + resource
                  + " back, and "
                  + (queue.isEmpty() ? "nobody waits for it" : "it goes to one of those who wait"));
      passOn();
    } else {
      Optional<Wait> withdrawn = waitOf(request);
      site.explain(
          () ->
              withdrawn.isPresent()
                  ? request + " leaves the queue for " + resource
                  : "ignores it: " + request + " neither holds " + resource + " nor waits for it");
      withdrawn.ifPresent(
          wait -> {
            queue.remove(request);
            ended(wait);
          });
    }
  }

  private void passOn() {
    List<Wait> over = waits();
    holder = null;
    over.forEach(this::ended);
    site.agent().unlocked(resource);
    refused.forEach(request -> site.send(request.job().home(), new Retry(request, resource)));
    refused.clear();
    if (!queue.isEmpty()) {
      Request next = site.agent().nextHolder(Collections.unmodifiableSet(queue));
      queue.remove(next);
      grant(next);
      waits().forEach(this::began);
    }
  }

  private void grant(Request request) {
    site.note(() -> resource + " goes to " + request);
    site.send(request.job().home(), new Grant(request, resource));
    assign(request);
  }

  private void began(Wait wait) {
    site.note(() -> wait.waiter() + " waits for " + wait.holder() + ", who holds " + resource);
    site.witness().waitBegan(wait);
    site.agent().waitBegan(wait);
  }

  private void ended(Wait wait) {
    site.witness().waitEnded(wait);
    site.agent().waitEnded(wait);
  }
}
