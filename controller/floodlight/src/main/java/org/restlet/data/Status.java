package org.restlet.data;

import org.jspecify.annotations.NullMarked;

/** An HTTP status. */
@NullMarked
public final class Status {
  public static native Status valueOf(int code);
}
