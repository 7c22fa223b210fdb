package net.floodlightcontroller.core;

import org.jspecify.annotations.NullMarked;

/** Travels with a message from listener to listener. */
@NullMarked
public class FloodlightContext {}
