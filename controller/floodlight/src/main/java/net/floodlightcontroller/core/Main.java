package net.floodlightcontroller.core;

import net.floodlightcontroller.core.module.FloodlightModuleException;
import org.jspecify.annotations.NullMarked;

/** Starts Floodlight. */
@NullMarked
public class Main {
  public static native void main(String[] args) throws FloodlightModuleException;
}
