package org.restlet;

import org.jspecify.annotations.NullMarked;
import org.restlet.data.MediaType;
import org.restlet.data.Status;

/** An HTTP response. */
@NullMarked
public class Response {
  public native void setEntity(String text, MediaType type);

  public native void setStatus(Status status);
}
