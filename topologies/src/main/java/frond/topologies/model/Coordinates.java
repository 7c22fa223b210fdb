package frond.topologies.model;

/** Where a node is: on the Earth, or only on a drawing. */
public sealed interface Coordinates {
  /** A place in degrees. Links between such places get their delay from the distance. */
  record Geographic(double latitude, double longitude) implements Coordinates {
    private static final double EARTH_RADIUS_METRES = 6_371_000;

    /** The great-circle distance. */
    public double metresTo(Geographic other) {
      double north = StrictMath.sin(Math.toRadians(other.latitude - latitude) / 2);
      double east = StrictMath.sin(Math.toRadians(other.longitude - longitude) / 2);
      double narrowing =
          StrictMath.cos(Math.toRadians(latitude)) * StrictMath.cos(Math.toRadians(other.latitude));
      double haversine = Math.min(1, north * north + narrowing * east * east);
      return 2 * EARTH_RADIUS_METRES * StrictMath.asin(Math.sqrt(haversine));
    }
  }

  /** A position on a drawing, in no unit. */
  record Planar(double x, double y) implements Coordinates {}
}
