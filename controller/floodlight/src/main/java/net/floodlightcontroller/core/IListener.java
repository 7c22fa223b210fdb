package net.floodlightcontroller.core;

import org.jspecify.annotations.NullMarked;

/** A listener that has a place in an order. */
@NullMarked
public interface IListener<T> {
  /** Whether later listeners get the event. */
  enum Command {
    CONTINUE
  }

  String getName();

  boolean isCallbackOrderingPrereq(T type, String name);

  boolean isCallbackOrderingPostreq(T type, String name);
}
