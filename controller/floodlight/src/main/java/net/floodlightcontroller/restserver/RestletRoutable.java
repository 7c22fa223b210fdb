package net.floodlightcontroller.restserver;

import org.jspecify.annotations.NullMarked;
import org.restlet.Context;
import org.restlet.Restlet;

/** A part of the REST API. */
@NullMarked
public interface RestletRoutable {
  Restlet getRestlet(Context context);

  String basePath();
}
