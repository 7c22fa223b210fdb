package frond.plan.request;

/**
 * Where a switch keeps packets. A packet moves only into a free buffer, also at a switch that is
 * its destination, where it is then consumed. A host accepts its packets without a buffer.
 */
public enum BufferModel {
  /** One pool in each switch, for all that it holds, its own new packets included. */
  NODE,
  /** One pool for each incoming link. New packets wait apart, where they block nothing. */
  LINK
}
