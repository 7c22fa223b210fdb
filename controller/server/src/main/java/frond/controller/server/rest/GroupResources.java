package frond.controller.server.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.controller.api.Services;
import frond.controller.api.flow.GroupStatistics;
import frond.controller.app.rules.Pipeline;
import frond.controller.server.http.HttpError;
import frond.controller.server.http.JsonRouter;
import frond.controller.server.http.JsonRouter.Call;
import frond.controller.server.http.JsonRouter.Reply;
import frond.controller.server.json.GroupJson;
import frond.controller.server.json.Json;
import frond.controller.server.json.Members;
import frond.openflow.flow.Action;
import frond.openflow.flow.Group;
import frond.openflow.flow.Group.Bucket;
import frond.openflow.net.DeviceId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Groups. Everyone's are listed, and clients change those that they have added. */
final class GroupResources {
  /** A group with its "appCookie", which only a client's has. */
  private record Named(Group group, Optional<String> cookie) {
    boolean isIn(Call call) {
      return isAddressed(group.id(), cookie, call);
    }
  }

  private record Listed(Named named, GroupStatistics counters) {}

  private static final int MAX_GROUPS = 4096;

  private final Access access;
  private final Owners owners;
  private final ClientRules rules;

  GroupResources(Access access, Owners owners, ClientRules rules) {
    this.access = access;
    this.owners = owners;
    this.rules = rules;
  }

  void addTo(JsonRouter router) {
    router.add("GET", "groups", call -> all());
    router.add("GET", "groups/*", call -> Json.list("groups", ofDevice(device(call))));
    router.add("GET", "groups/*/*", this::one);
    router.add("POST", "groups/*", this::add);
    router.add("DELETE", "groups/*/*", this::remove);
    router.add("POST", "groups/*/*/buckets", this::addBuckets);
    router.add("DELETE", "groups/*/*/buckets/*", this::removeBuckets);
  }

  private DeviceId device(Call call) {
    call.takesOnly();
    return access.device(call.argument(0)).id();
  }

  private CompletableFuture<List<Named>> read(Services all, DeviceId device) {
    return owners
        .recover(device)
        .thenCompose(known -> all.groups().getGroups(device))
        .thenApply(
            groups -> {
              Map<Long, String> cookies = owners.groupCookies(device);
              return groups.stream()
                  .map(group -> new Named(group, Optional.ofNullable(cookies.get(group.id()))))
                  .toList();
            });
  }

  private CompletableFuture<List<Listed>> list(Services all, DeviceId device) {
    return read(all, device)
        .thenCombine(
            all.groups().getGroupStatistics(device).exceptionally(keepsNone -> List.of()),
            (groups, statistics) -> {
              Map<Long, GroupStatistics> byId = new HashMap<>();
              statistics.forEach(counters -> byId.put(counters.id(), counters));
              return groups.stream()
                  .map(
                      named ->
                          new Listed(
                              named,
                              byId.computeIfAbsent(named.group().id(), GroupStatistics::none)))
                  .toList();
            });
  }

  private ObjectNode all() {
    return Json.list(
        "groups",
        access.askAll(this::list).entrySet().stream()
            .flatMap(each -> each.getValue().stream().map(group -> write(each.getKey(), group))));
  }

  private Stream<ObjectNode> ofDevice(DeviceId device) {
    return access.ask(all -> list(all, device)).stream().map(group -> write(device, group));
  }

  private static ObjectNode write(DeviceId device, Listed listed) {
    Group group = listed.named().group();
    ObjectNode json = GroupJson.write(device, group, listed.counters());
    listed
        .named()
        .cookie()
        .ifPresent(
            cookie -> json.put("appId", Owners.DEFAULT_APPLICATION).put("appCookie", cookie));
    return Pipeline.OWNER.ownsGroup(group.id()) ? json.put("appId", Pipeline.NAME) : json;
  }

  private ObjectNode one(Call call) {
    DeviceId device = device(call);
    Listed found =
        access.ask(all -> list(all, device)).stream()
            .filter(listed -> listed.named().isIn(call))
            .findFirst()
            .orElseThrow(() -> HttpError.notFound("the group " + call.argument(1)));
    return Json.list("groups", Stream.of(write(device, found)));
  }

  /** By its "appCookie", or by its id, which is what ONOS gives as a new group's location. */
  private static boolean isAddressed(long id, Optional<String> cookie, Call call) {
    String key = call.argument(1);
    return key.equals(Long.toString(id))
        || (cookie.isPresent() && cookie.equals(GroupJson.cookie(key)));
  }

  private Reply add(Call call) throws IOException {
    DeviceId device = device(call);
    Named posted = Members.read(call.body(), body -> posted(body, device));
    ClientRules.requireUnreserved(posted.group().id());
    access.exclusively(() -> put(device, posted, replacedBy(device, posted)));
    return call.created(RestApi.PREFIX + "groups/" + device + "/" + posted.cookie().orElseThrow());
  }

  private static Named posted(Members body, DeviceId device) {
    body.requireDevice(device);
    if (!body.optionalText("appId").stream().allMatch(Owners.DEFAULT_APPLICATION::equals)) {
      throw body.refusal("a group's \"appId\" is always " + Owners.DEFAULT_APPLICATION);
    }
    Group group = GroupJson.read(body);
    Optional<String> cookie =
        GroupJson.cookie(body.optionalText("appCookie").orElse("0x%08x".formatted(group.id())));
    if (cookie.isEmpty()) {
      throw body.refusal("\"appCookie\" must be 0x and up to 64 hex digits");
    }
    return new Named(group, cookie);
  }

  /** The client's earlier group of the same id and cookie. Any other that has either is a clash. */
  private Optional<Group> replacedBy(DeviceId device, Named posted) {
    List<Named> held = access.ask(all -> read(all, device));
    Optional<Group> replaced = Optional.empty();
    for (Named old : held) {
      boolean sameId = old.group().id() == posted.group().id();
      if (sameId != old.cookie().equals(posted.cookie())) {
        throw new HttpError(
            409,
            "the group %d has %s \"appCookie\""
                .formatted(old.group().id(), sameId ? "another" : "that"));
      }
      replaced = sameId ? Optional.of(old.group()) : replaced;
    }
    if (replaced.isEmpty()
        && held.stream().filter(old -> old.cookie().isPresent()).count() >= MAX_GROUPS) {
      throw HttpError.badRequest(
          "at most %,d groups can be added to a switch".formatted(MAX_GROUPS));
    }
    return replaced;
  }

  /** If the switch refuses, it keeps the group that it had. */
  private void put(DeviceId device, Named named, Optional<Group> before) {
    Group group = named.group();
    GroupJson.requireSendable(group);
    rules.requireGroups(
        device, Action.groups(group.buckets().stream().flatMap(b -> b.actions().stream())));
    try {
      access.ask(all -> all.groups().putGroup(owners.groupOwner(), device, group));
    } catch (HttpError refused) {
      access.attempt(
          all ->
              before.isPresent()
                  ? all.groups().putGroup(owners.groupOwner(), device, before.get())
                  : all.groups().removeGroup(device, group.id()));
      throw refused;
    }
    access.run(all -> owners.groupCookies(device).put(group.id(), named.cookie().orElseThrow()));
    rules.saveNames(device);
  }

  private Reply remove(Call call) {
    DeviceId device = device(call);
    access.exclusively(
        () -> {
          List<Named> held = access.ask(all -> read(all, device));
          // A client's group goes even if the switch lacks it at the moment.
          Map<Long, String> cookies = access.read(all -> Map.copyOf(owners.groupCookies(device)));
          Stream.concat(held.stream().map(named -> named.group().id()), cookies.keySet().stream())
              .filter(id -> isAddressed(id, Optional.ofNullable(cookies.get(id)), call))
              .findFirst()
              .ifPresent(id -> remove(device, id, held));
        });
    return Reply.NO_CONTENT;
  }

  private void remove(DeviceId device, long id, List<Named> held) {
    ClientRules.requireUnreserved(id);
    for (Named other : held) {
      if (other.group().id() != id && other.group().chained().anyMatch(chained -> chained == id)) {
        throw new HttpError(409, "the group " + other.group().id() + " uses the group " + id);
      }
    }
    try {
      access.ask(
          all -> {
            owners.groupCookies(device).remove(id);
            return all.groups().removeGroup(device, id);
          });
    } finally {
      rules.saveNames(device);
    }
  }

  private Reply addBuckets(Call call) throws IOException {
    JsonNode body = call.body();
    return change(
        call,
        group -> {
          List<Bucket> buckets = new ArrayList<>(group.buckets());
          for (Bucket bucket : Members.read(body, json -> GroupJson.buckets(json, group.type()))) {
            // As in ONOS, a bucket with the same actions is updated.
            int at =
                group.buckets().stream().map(Bucket::actions).toList().indexOf(bucket.actions());
            if (at < 0) {
              buckets.add(bucket);
            } else {
              buckets.set(at, bucket);
            }
          }
          return new Group(group.id(), group.type(), buckets);
        });
  }

  private Reply removeBuckets(Call call) {
    List<String> ids = List.of(call.argument(2).split(",", -1));
    return change(call, group -> group.without(bucket -> ids.contains(GroupJson.bucketId(bucket))));
  }

  private Reply change(Call call, UnaryOperator<Group> change) {
    DeviceId device = device(call);
    access.exclusively(
        () -> {
          Named old =
              access.ask(all -> read(all, device)).stream()
                  .filter(named -> named.isIn(call))
                  .findFirst()
                  .orElseThrow(() -> HttpError.notFound("the group " + call.argument(1)));
          if (old.cookie().isEmpty()) {
            throw new HttpError(
                403, "the group " + old.group().id() + " was not added through REST");
          }
          put(device, new Named(change.apply(old.group()), old.cookie()), Optional.of(old.group()));
        });
    return Reply.NO_CONTENT;
  }
}
