package frond.plan.verify;

import frond.plan.Buffer;
import frond.topologies.model.Topology;
import org.jspecify.annotations.Nullable;

/**
 * A step of a cycle: a packet of {@code flow} holds {@code buffer} and needs the next step's.
 *
 * @param group what the packet is addressed to, if that is no node of the plan; its flow then ends
 *     at the node of the buffer that it needs
 */
public record Wait(Buffer buffer, Flow flow, @Nullable String group) {
  public Wait(Buffer buffer, Flow flow) {
    this(buffer, flow, null);
  }

  /** The name of what the packet is addressed to. */
  public String destination(Topology topology) {
    return group != null ? group : topology.nodeName(flow.destination());
  }
}
