package frond.topologies.read;

/** The attribute keys under which frond writes all that a topology holds, and reads it back. */
public final class Keys {
  public static final String ROLE = "role";
  public static final String HOST = "host";
  public static final String LATITUDE = "latitude";
  public static final String LONGITUDE = "longitude";
  public static final String X = "x";
  public static final String Y = "y";

  /** Goes before the key of each of a node's further attributes. */
  public static final String ATTRIBUTE_PREFIX = "attributes.";

  public static final String WEIGHT = "weight";
  public static final String DELAY = "delaySeconds";
  public static final String BANDWIDTH = "bitsPerSecond";
  public static final String SOURCE_PORT = "sourcePort";
  public static final String TARGET_PORT = "targetPort";
  public static final String ONE_WAY = "oneWay";

  /** True if the way back has values of its own, under keys that start with {@link #BACK}. */
  public static final String ASYMMETRIC = "asymmetric";

  public static final String BACK = "back_";

  private Keys() {}
}
