package frond.openflow.wire;

/** The port numbers that stand for no cable, as signed 32-bit values. */
public final class ReservedPorts {
  public static final int IN_PORT = 0xfffffff8;
  public static final int TABLE = 0xfffffff9;
  public static final int FLOOD = 0xfffffffb;
  public static final int ALL = 0xfffffffc;
  public static final int CONTROLLER = 0xfffffffd;
  public static final int ANY = 0xffffffff;

  private static final int LAST_PHYSICAL = 0xffffff00;

  private ReservedPorts() {}

  public static boolean isPhysical(int port) {
    return port != 0 && Integer.compareUnsigned(port, LAST_PHYSICAL) <= 0;
  }
}
