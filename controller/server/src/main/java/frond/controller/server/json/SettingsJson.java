package frond.controller.server.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import frond.controller.app.fabric.RoutingSettings;
import frond.controller.server.http.HttpError;
import frond.plan.request.BufferModel;
import frond.plan.request.ClassRequest;
import frond.plan.request.ClassScheme;
import frond.plan.request.RoutingRequest;
import frond.plan.request.Scheme;
import frond.topologies.support.Spelling;
import java.util.Arrays;
import java.util.Map;

/** The settings that may change while the controller runs, named as the options are. */
public final class SettingsJson {
  private SettingsJson() {}

  public static ObjectNode write(RoutingSettings settings) {
    return Json.object()
        .put("scheme", name(settings.routing().scheme()))
        .put("root", settings.routing().root())
        .put("classes", name(settings.classes().scheme()))
        .put("buffers", name(settings.classes().buffers()))
        .put("maxClasses", settings.classes().maxClasses());
  }

  /** The settings with those fields replaced that the body has. */
  public static RoutingSettings changed(RoutingSettings settings, JsonNode body) {
    RoutingRequest routing = settings.routing();
    ClassRequest classes = settings.classes();
    for (Map.Entry<String, JsonNode> field : body.properties()) {
      String key = field.getKey();
      switch (key) {
        case "scheme" -> routing = routing.withScheme(choice(body, key, Scheme.values()));
        case "root" ->
            routing = routing.withRoot(field.getValue().isNull() ? null : Json.text(body, key));
        case "classes" -> classes = classes.withScheme(choice(body, key, ClassScheme.values()));
        case "buffers" -> classes = classes.withBuffers(choice(body, key, BufferModel.values()));
        case "maxClasses" ->
            classes =
                classes.withMaxClasses(
                    (int) Json.number(body, key, 1, RoutingSettings.MAX_CLASSES));
        default ->
            throw HttpError.badRequest(
                "\"" + key + "\" is none of scheme, root, classes, buffers and maxClasses");
      }
    }
    return new RoutingSettings(routing, classes);
  }

  private static <E extends Enum<E>> E choice(JsonNode body, String key, E[] choices) {
    String wanted = Json.text(body, key);
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(wanted)) {
        return choice;
      }
    }
    throw HttpError.badRequest(
        "\"%s\" must be one of %s, not %s"
            .formatted(key, Arrays.stream(choices).map(SettingsJson::name).toList(), wanted));
  }

  private static String name(Enum<?> constant) {
    return Spelling.of(constant);
  }
}
