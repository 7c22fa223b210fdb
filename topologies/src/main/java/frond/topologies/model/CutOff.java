package frond.topologies.model;

/**
 * The ordered pairs of endpoints that no route can join, which a verdict or a run leaves out.
 *
 * @param disconnected those in different components
 * @param behindHosts those joined only through a host, which never forwards
 * @param oneWay those that one-way links keep apart
 */
public record CutOff(long disconnected, long behindHosts, long oneWay) {
  public static final CutOff NONE = new CutOff(0, 0, 0);

  public long pairs() {
    return disconnected + behindHosts + oneWay;
  }
}
