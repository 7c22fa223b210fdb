package frond.controller.server.json;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.controller.api.flow.GroupStatistics;
import frond.controller.api.flow.GroupStatistics.Count;
import frond.controller.server.http.HttpError;
import frond.openflow.flow.Group;
import frond.openflow.flow.Group.Bucket;
import frond.openflow.flow.Treatment;
import frond.openflow.net.DeviceId;
import frond.openflow.net.PortNumber;
import frond.openflow.wire.GroupCodec;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Groups and their buckets, with ONOS's field names. */
public final class GroupJson {
  private GroupJson() {}

  /** An "appCookie" in the one spelling that is kept, if the text is one. */
  public static Optional<String> cookie(String text) {
    return text.matches("0[xX]\\p{XDigit}{1,64}")
        ? Optional.of(text.toLowerCase(Locale.ROOT))
        : Optional.empty();
  }

  /** It comes from the bucket's content, so it is the same in every run. */
  public static String bucketId(Bucket bucket) {
    return Long.toString(Json.digest(bucket.toString()) >>> Integer.SIZE);
  }

  private static String name(Group.Type type) {
    return type == Group.Type.FAST_FAILOVER ? "FAILOVER" : type.name();
  }

  /** All of a group but its "appId" and "appCookie". */
  public static ObjectNode write(DeviceId device, Group group, GroupStatistics counters) {
    ObjectNode json =
        Json.object()
            .put("id", group.id())
            .put("givenGroupId", group.id())
            .put("deviceId", device.toString())
            .put("type", name(group.type()))
            .put("state", "ADDED")
            .put("life", counters.seconds())
            .put("packets", counters.total().packets())
            .put("bytes", counters.total().bytes())
            .put("referenceCount", counters.references());
    ArrayNode buckets = json.putArray("buckets");
    for (Bucket bucket : group.buckets()) {
      int at = buckets.size();
      Count count = at < counters.buckets().size() ? counters.buckets().get(at) : Count.NONE;
      buckets.add(write(bucket, group.type(), count));
    }
    return json;
  }

  private static ObjectNode write(Bucket bucket, Group.Type type, Count count) {
    ObjectNode json =
        Json.object()
            .put("type", name(type))
            .put("bucketId", Long.parseLong(bucketId(bucket)))
            .put("weight", bucket.weight())
            .put("packets", count.packets())
            .put("bytes", count.bytes());
    if (!bucket.watchPort().equals(PortNumber.ANY)) {
      json.put("watchPort", bucket.watchPort().toString());
    }
    if (bucket.watchGroup() != Group.ANY) {
      json.put("watchGroup", Long.toString(bucket.watchGroup()));
    }
    return json.set("treatment", TreatmentJson.write(Treatment.of(bucket.actions())));
  }

  /** All of a group but its "deviceId", "appId" and "appCookie". */
  public static Group read(Members json) {
    json.allowReported("state", "life", "packets", "bytes", "referenceCount");
    String name = json.text("type");
    Group.Type type =
        Stream.of(Group.Type.values())
            .filter(each -> name(each).equals(name))
            .findFirst()
            .orElseThrow(() -> json.refusal("the group type " + name + " is not supported"));
    List<Long> ids =
        Stream.of("groupId", "id", "givenGroupId")
            .filter(json::has)
            .map(key -> json.number(key, 0, Group.LAST_ID))
            .distinct()
            .toList();
    if (ids.size() != 1) {
      throw json.refusal(
          "a group needs a \"groupId\", which any \"id\" or \"givenGroupId\" equals");
    }
    return new Group(ids.get(0), type, buckets(json, type));
  }

  /** Refuses a group that OpenFlow cannot say. */
  public static void requireSendable(Group group) {
    if (group.type() == Group.Type.INDIRECT && group.buckets().size() != 1) {
      throw HttpError.badRequest("the \"buckets\" of an INDIRECT group must be exactly one");
    }
    if (!GroupCodec.fitsInMessage(group)) {
      throw HttpError.badRequest("the \"buckets\" do not fit in an OpenFlow message of 64 KiB");
    }
  }

  /** The member "buckets", for a group of this type. */
  public static List<Bucket> buckets(Members json, Group.Type type) {
    if (!json.has("buckets")) {
      throw json.refusal("\"buckets\" is missing");
    }
    return json.items("buckets", bucket -> bucket(bucket, type));
  }

  private static Bucket bucket(Members json, Group.Type type) {
    json.allowReported("bucketId", "packets", "bytes");
    if (!json.optionalText("type").orElse(name(type)).equals(name(type))) {
      throw json.refusal("\"type\" contradicts the group's, which is " + name(type));
    }
    // ONOS reports a weight of 1 or -1 where there is none, and no group to watch as -1.
    boolean selects = type == Group.Type.SELECT;
    long weight = json.number("weight", selects ? 0 : -1, Bucket.MOST_WEIGHT, 1);
    if (weight > 1 && !selects) {
      throw json.refusal("\"weight\" counts only in a SELECT group");
    }
    Bucket bucket =
        new Bucket(
            selects ? (int) weight : 0,
            json.has("watchPort") ? FieldJson.port(json, "watchPort") : PortNumber.ANY,
            json.number("watchGroup", -1, Group.ANY, Group.ANY) & Group.ANY,
            TreatmentJson.ofBucket(json));
    if (!selects && bucket.watches() != (type == Group.Type.FAST_FAILOVER)) {
      throw json.refusal(
          "a bucket of type %s %s \"watchPort\" or \"watchGroup\""
              .formatted(name(type), bucket.watches() ? "takes no" : "needs a"));
    }
    return bucket;
  }
}
