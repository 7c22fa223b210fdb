package frond.controller.server.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.controller.app.fabric.VerifiedPlan;
import frond.controller.server.http.HttpError;
import frond.plan.request.Request;
import frond.plan.request.RequestCodec;
import frond.plan.request.Setting;
import java.util.HashMap;
import java.util.Map;

/** The settings that may change while the controller runs, under the keys of {@link Setting}. */
public final class SettingsJson {
  private SettingsJson() {}

  public static ObjectNode write(Request settings) {
    ObjectNode json = Json.object().putNull(Setting.ROOT.key());
    RequestCodec.write(settings).forEach((setting, value) -> json.putPOJO(setting.key(), value));
    return json;
  }

  /** The settings with those fields replaced that the body has. */
  public static Request changed(Request settings, JsonNode body) {
    Map<String, String> values = new HashMap<>();
    body.properties()
        .forEach(
            field ->
                values.put(
                    field.getKey(),
                    field.getValue().isContainerNode()
                        ? field.getValue().toString()
                        : field.getValue().asText("")));
    Request changed = RequestCodec.read(Setting.byKey(values), settings);
    if (changed.classes().maxClasses() > VerifiedPlan.PRIORITIES) {
      throw HttpError.badRequest(
          "%s may be at most %d".formatted(Setting.MAX_CLASSES, VerifiedPlan.PRIORITIES));
    }
    return changed;
  }
}
