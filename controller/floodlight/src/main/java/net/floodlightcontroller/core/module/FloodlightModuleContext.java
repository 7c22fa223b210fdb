package net.floodlightcontroller.core.module;

import java.util.Map;
import org.jspecify.annotations.NullMarked;

/** A module's services and settings. */
@NullMarked
public class FloodlightModuleContext {
  public native <T extends IFloodlightService> T getServiceImpl(Class<T> service);

  public native Map<String, String> getConfigParams(IFloodlightModule module);

  public native FloodlightModuleLoader getModuleLoader();
}
