package frond.openflow.routes;

import frond.openflow.routes.RouteReader.Choice;
import frond.plan.PortSet;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns the shares of a group's choices back into whole weights. */
final class Shares {
  private static final double ROUNDING = 1e-11;

  private Shares() {}

  /** Null unless each packet takes just one of the choices. */
  static @Nullable PortSet asPortSet(List<Choice> choices) {
    if (choices.size() == 1 && choices.get(0).share() == 1) {
      return PortSet.of(choices.get(0).step().port());
    }
    Map<Integer, Double> byPort = new TreeMap<>();
    choices.forEach(choice -> byPort.merge(choice.step().port(), choice.share(), Double::sum));
    double[] shares = byPort.values().stream().mapToDouble(share -> share).toArray();
    if (Math.abs(Arrays.stream(shares).sum() - 1) > ROUNDING) {
      return null;
    }
    return PortSet.weighted(
        byPort.keySet().stream().mapToInt(port -> port).toArray(), weights(shares));
  }

  /** The least that are exact, or else the finest that there are. */
  private static int[] weights(double[] shares) {
    double largest = Arrays.stream(shares).max().orElseThrow();
    int top = 1;
    while (top < PortSet.MOST_WEIGHT && !areWhole(shares, top / largest)) {
      top++;
    }
    double scale = top / largest;
    return Arrays.stream(shares)
        .mapToInt(share -> (int) Math.max(1, Math.round(share * scale)))
        .toArray();
  }

  private static boolean areWhole(double[] shares, double scale) {
    for (double share : shares) {
      if (Math.abs(share * scale - Math.rint(share * scale)) > ROUNDING * scale) {
        return false;
      }
    }
    return true;
  }
}
