package frond.routing.path;

/** The ports among which each node may choose for each destination, whatever the others choose. */
public interface PortChoices {
  LengthGraph graph();

  boolean allows(int node, int port, int destination);

  /** Writes the ports in ascending order and counts them; none where no packet asks. */
  int list(int node, int destination, int[] portsOut);
}
