package net.floodlightcontroller.core;

import org.jspecify.annotations.NullMarked;

/** What a switch says of itself. */
@NullMarked
public class SwitchDescription {
  public native String getManufacturerDescription();

  public native String getHardwareDescription();

  public native String getSoftwareDescription();

  public native String getSerialNumber();
}
