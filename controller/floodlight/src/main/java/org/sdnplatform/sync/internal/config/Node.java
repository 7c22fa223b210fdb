package org.sdnplatform.sync.internal.config;

import org.jspecify.annotations.NullMarked;

/** A member of a cluster. */
@NullMarked
public class Node {
  public Node(String host, int port, short nodeId, short domainId) {}
}
