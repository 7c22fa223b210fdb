package frond.controller.app.hosts;

import frond.controller.api.DeviceService;
import frond.controller.api.Futures;
import frond.controller.api.Services;
import frond.controller.api.packet.InboundPacket;
import frond.openflow.flow.Action;
import frond.openflow.flow.Field;
import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.DeviceId;
import frond.openflow.net.MacAddress;
import frond.openflow.net.PortNumber;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds out whether a switch can put frond's VLAN tag over those of its hosts, and logs it if not.
 * OpenFlow has no way to ask, so the switch is given a tagged frame to add a tag to and send back.
 */
final class TagCheck {
  private static final Duration WAIT = Duration.ofSeconds(1);
  private static final int TRIES = 3;
  private static final int PAYLOAD_BYTES = 46;
  private static final int MOST_TAGS = 3;
  private static final List<Action> TAG_AND_RETURN =
      List.of(new Action.PushVlan(), new Action.Output(PortNumber.CONTROLLER));

  /** A switch, and how many tags its hosts' frames have. */
  private record Case(DeviceId device, int tags) {}

  private final Services services;
  private final Set<Case> tried = new HashSet<>();
  private final Set<Case> passed = new HashSet<>();
  private boolean toldOfSize;

  TagCheck(Services services) {
    this.services = services;
    services.packets().addListener(this::received);
    services
        .devices()
        .addListener(
            event -> {
              if (event.type() == DeviceService.Change.DEVICE_REMOVED) {
                tried.removeIf(each -> each.device().equals(event.device()));
                passed.retainAll(tried);
              }
            });
  }

  /** A host's first tagged frames may never reach the controller, so one tag is always tried. */
  void check(ConnectPoint host, int tagsSeen) {
    if (tagsSeen > 0 && !toldOfSize) {
      toldOfSize = true;
      services
          .log()
          .info(
              "hosts use VLAN tags; their largest frames need an MTU of 4 bytes more on links between switches");
    }
    Case trial = new Case(host.device(), Math.max(1, Math.min(tagsSeen, MOST_TAGS)));
    if (tried.add(trial)) {
      attempt(trial, host, TRIES);
    }
  }

  private void attempt(Case trial, ConnectPoint host, int triesLeft) {
    if (!tried.contains(trial) || passed.contains(trial)) {
      return;
    }
    if (triesLeft == 0) {
      services
          .log()
          .warn(
              "switch %s did not stack %d VLAN tags, so it cannot carry hosts' frames that have %d"
                  .formatted(trial.device(), trial.tags() + 1, trial.tags()));
      return;
    }
    byte[] payload = new byte[PAYLOAD_BYTES];
    Arrays.fill(payload, (byte) trial.tags());
    Frame frame =
        Frame.of(MacAddress.CONTROLLER, MacAddress.CONTROLLER, Frame.EXPERIMENTAL, payload);
    for (int tag = 0; tag < trial.tags(); tag++) {
      frame = frame.withTag(Frame.VLAN).with(Field.VLAN_VID, 1);
    }
    services.packets().apply(host, TAG_AND_RETURN, frame);
    // The wait starts once the switch has caught up, and so is not just behind.
    Futures.whenDone(
        services.devices().roundTrip(host.device()),
        services.thread(),
        answered -> services.thread().after(WAIT, () -> attempt(trial, host, triesLeft - 1)),
        gone -> tried.remove(trial));
  }

  private void received(InboundPacket packet) {
    Frame frame = packet.frame();
    Case trial = new Case(packet.receivedFrom().device(), frame.tagCount() - 1);
    if (frame.source().equals(MacAddress.CONTROLLER)
        && tried.contains(trial)
        && frame.bytes()[frame.length() - 1] == trial.tags()) {
      passed.add(trial);
    }
  }
}
