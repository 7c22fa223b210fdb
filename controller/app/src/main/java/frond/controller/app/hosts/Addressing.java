package frond.controller.app.hosts;

import frond.controller.app.rules.WireAddress;
import frond.openflow.net.Host;

/** The addresses of the plan in force. */
@FunctionalInterface
public interface Addressing {
  /** The address that takes a packet from one host to another; provisional if no rules would. */
  WireAddress between(Host sender, Host target);
}
