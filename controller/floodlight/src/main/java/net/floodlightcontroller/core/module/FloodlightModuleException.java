package net.floodlightcontroller.core.module;

import org.jspecify.annotations.NullMarked;

/** Stops Floodlight from starting. */
@NullMarked
public class FloodlightModuleException extends Exception {
  private static final long serialVersionUID = 1L;

  public FloodlightModuleException(String message) {
    super(message);
  }
}
