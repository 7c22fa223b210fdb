package org.restlet;

import org.jspecify.annotations.NullMarked;

/** Answers requests. */
@NullMarked
public abstract class Restlet {
  public native void handle(Request request, Response response);
}
