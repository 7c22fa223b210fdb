package frond.protocols.deadlock.workload;

/**
 * Something that one transaction at a time may lock.
 *
 * @param number its place in the workload's list, and so in the order of resources
 * @param site the site that keeps its lock
 */
public record Resource(int number, String name, int site) {
  @Override
  public String toString() {
    return name;
  }
}
