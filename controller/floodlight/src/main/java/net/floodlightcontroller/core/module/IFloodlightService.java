package net.floodlightcontroller.core.module;

import org.jspecify.annotations.NullMarked;

/** A service that one module offers to the others. */
@NullMarked
public interface IFloodlightService {}
