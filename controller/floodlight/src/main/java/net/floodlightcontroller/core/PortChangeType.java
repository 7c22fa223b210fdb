package net.floodlightcontroller.core;

import org.jspecify.annotations.NullMarked;

/** What happened to a port. */
@NullMarked
public enum PortChangeType {
  DELETE
}
