package org.restlet.data;

import org.jspecify.annotations.NullMarked;

/** A content type. */
@NullMarked
public final class MediaType {
  public static native MediaType valueOf(String name);
}
