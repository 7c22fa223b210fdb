package net.floodlightcontroller.core.module;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** What Floodlight loads. */
@NullMarked
public interface IFloodlightModule {
  @Nullable Collection<Class<? extends IFloodlightService>> getModuleServices();

  @Nullable Map<Class<? extends IFloodlightService>, IFloodlightService> getServiceImpls();

  Collection<Class<? extends IFloodlightService>> getModuleDependencies();

  void init(FloodlightModuleContext context) throws FloodlightModuleException;

  void startUp(FloodlightModuleContext context) throws FloodlightModuleException;
}
