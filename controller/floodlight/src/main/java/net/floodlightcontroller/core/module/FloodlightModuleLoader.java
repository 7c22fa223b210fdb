package net.floodlightcontroller.core.module;

import java.util.List;
import org.jspecify.annotations.NullMarked;

/** Knows the modules that are loaded. */
@NullMarked
public class FloodlightModuleLoader {
  public native List<IFloodlightModule> getModuleList();
}
