package frond.cli.controller;

import frond.topologies.testing.RealPrograms;
import org.junit.jupiter.api.Test;

/** The REST API, and the messages that Open vSwitch extends, on real switches. */
class RestAndMessagesIT extends MininetFixture {
  @Test
  void theReferencesFirewallAndDetourWork() throws Exception {
    RealPrograms.require("curl");
    scenario("manual_examples").exits(0);
  }

  @Test
  void switchesHoldWhatRestAcceptedAlsoAfterARestart() throws Exception {
    scenario("onos_habits").exits(0);
  }

  @Test
  void noExtensionCostsAConnectionOrAPacket() throws Exception {
    scenario("extensions").exits(0);
  }
}
