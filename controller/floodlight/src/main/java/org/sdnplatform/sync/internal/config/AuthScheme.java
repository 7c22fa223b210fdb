package org.sdnplatform.sync.internal.config;

import org.jspecify.annotations.NullMarked;

/** How a cluster's members prove themselves. */
@NullMarked
public enum AuthScheme {
  NO_AUTH
}
