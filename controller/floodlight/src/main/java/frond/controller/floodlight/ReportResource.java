package frond.controller.floodlight;

import frond.controller.server.http.JsonRouter.Reply;
import java.util.function.Supplier;
import net.floodlightcontroller.restserver.RestletRoutable;
import org.restlet.Context;
import org.restlet.Request;
import org.restlet.Response;
import org.restlet.Restlet;
import org.restlet.data.MediaType;
import org.restlet.data.Status;

/** One read-only report under Floodlight's REST API, at a path in Floodlight's own style. */
record ReportResource(String name, Supplier<Reply> report) implements RestletRoutable {
  @Override
  public String basePath() {
    return "/wm/frond/" + name + "/json";
  }

  @Override
  public Restlet getRestlet(Context context) {
    return new Restlet() {
      @Override
      public void handle(Request request, Response response) {
        Reply reply = report.get();
        response.setStatus(Status.valueOf(reply.status()));
        response.setEntity(reply.json(), MediaType.valueOf("application/json"));
      }
    };
  }
}
