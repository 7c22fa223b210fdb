package frond.controller.core.wire;

import static frond.controller.core.wire.FlowMessages.FACTORY;

import frond.controller.api.SwitchException;
import frond.controller.api.flow.ApplicationId;
import frond.controller.api.flow.FlowEntry;
import frond.controller.api.flow.GroupStatistics;
import frond.controller.api.net.PortStatistics;
import frond.controller.core.Datapath;
import frond.openflow.flow.Action;
import frond.openflow.flow.Frame;
import frond.openflow.flow.Group;
import frond.openflow.net.PortNumber;
import frond.openflow.wire.GroupCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.projectfloodlight.openflow.protocol.OFFlowStatsReply;
import org.projectfloodlight.openflow.protocol.OFGroupDescStatsReply;
import org.projectfloodlight.openflow.protocol.OFGroupFeaturesStatsReply;
import org.projectfloodlight.openflow.protocol.OFGroupStatsReply;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFPortStatsReply;
import org.projectfloodlight.openflow.types.OFGroup;
import org.projectfloodlight.openflow.types.OFPort;
import org.projectfloodlight.openflow.types.TableId;
import org.projectfloodlight.openflow.types.U64;

/** A switch at the other end of an OpenFlow connection. */
public final class OpenFlowDatapath implements Datapath {
  /** An open OpenFlow 1.3 connection. Its futures complete on the controller's thread. */
  public interface MessageChannel {
    /** Why an exchange fails whose reply is more than a channel will hold. */
    String REPLY_TOO_LONG = "its reply is too long to hold";

    /** Sends a message that needs no answer, and may be dropped if the switch is not reading. */
    void post(OFMessage message);

    /**
     * Sends the messages, of which the last is a request.
     *
     * @return all parts of its reply; fails with a {@code SwitchException} if any of the messages
     *     drew an error, or no reply comes
     */
    CompletableFuture<List<OFMessage>> exchange(List<OFMessage> messages);
  }

  private static final int MAX_MESSAGE_BYTES = 0xffff;
  private static final int PACKET_OUT_BYTES = 24;
  private static final int OUTPUT_BYTES = 16;

  private final MessageChannel channel;

  public OpenFlowDatapath(MessageChannel channel) {
    this.channel = channel;
  }

  @Override
  public CompletableFuture<Void> write(List<OwnedRule> added, List<OwnedRule> removed) {
    List<OFMessage> messages = new ArrayList<>();
    added.forEach(rule -> messages.add(FlowMessages.add(rule)));
    if (!added.isEmpty() && !removed.isEmpty()) {
      // A switch may reorder what no barrier separates.
      messages.add(FACTORY.barrierRequest());
    }
    removed.forEach(rule -> messages.add(FlowMessages.remove(rule)));
    messages.add(FACTORY.barrierRequest());
    return channel.exchange(messages).thenAccept(replies -> {});
  }

  @Override
  public CompletableFuture<List<FlowEntry>> readRules() {
    return readRules(0)
        .exceptionallyCompose(
            failure ->
                SwitchException.reason(failure).equals(MessageChannel.REPLY_TOO_LONG)
                    ? readOwnRules()
                    : CompletableFuture.failedFuture(failure));
  }

  @Override
  public CompletableFuture<List<FlowEntry>> readOwnRules() {
    return readRules(ApplicationId.MARK_MASK);
  }

  private CompletableFuture<List<FlowEntry>> readRules(long cookieMask) {
    OFMessage request =
        FACTORY
            .buildFlowStatsRequest()
            .setCookie(U64.of(ApplicationId.MARK & cookieMask))
            .setCookieMask(U64.of(cookieMask))
            .setTableId(TableId.ALL)
            .setOutPort(OFPort.ANY)
            .setOutGroup(OFGroup.ANY)
            .build();
    return ask(request, OFFlowStatsReply.class)
        .thenApply(
            parts ->
                parts
                    .flatMap(part -> part.getEntries().stream())
                    .flatMap(entry -> FlowMessages.entry(entry).stream())
                    .toList());
  }

  @Override
  public CompletableFuture<Void> writeGroups(
      List<Group> added, List<Group> modified, List<Group> removed) {
    List<OFMessage> messages = new ArrayList<>();
    added.forEach(group -> put(GroupCodec.ADD, group, messages));
    modified.forEach(group -> put(GroupCodec.MODIFY, group, messages));
    removed.forEach(group -> messages.add(GroupMessages.groupMod(GroupCodec.DELETE, group)));
    messages.add(FACTORY.barrierRequest());
    return channel.exchange(messages).thenAccept(replies -> {});
  }

  private static void put(int command, Group group, List<OFMessage> messages) {
    if (group.chained().findAny().isPresent()) {
      messages.add(FACTORY.barrierRequest());
    }
    messages.add(GroupMessages.groupMod(command, group));
  }

  @Override
  public CompletableFuture<List<Group>> readGroups() {
    return ask(FACTORY.buildGroupDescStatsRequest().build(), OFGroupDescStatsReply.class)
        .thenApply(
            parts ->
                parts
                    .flatMap(part -> part.getEntries().stream())
                    .flatMap(entry -> GroupMessages.group(entry).stream())
                    .toList());
  }

  @Override
  public CompletableFuture<List<GroupStatistics>> readGroupStatistics() {
    return ask(
            FACTORY.buildGroupStatsRequest().setGroup(OFGroup.ALL).build(), OFGroupStatsReply.class)
        .thenApply(
            parts ->
                parts
                    .flatMap(part -> part.getEntries().stream())
                    .map(Reports::statistics)
                    .toList());
  }

  @Override
  public CompletableFuture<Set<Group.Type>> readGroupTypes() {
    return ask(FACTORY.buildGroupFeaturesStatsRequest().build(), OFGroupFeaturesStatsReply.class)
        .thenApply(parts -> parts.flatMap(GroupMessages::types).collect(Collectors.toSet()))
        .exceptionally(refused -> Set.of());
  }

  @Override
  public CompletableFuture<List<PortStatistics>> readPortStatistics() {
    return ask(
            FACTORY.buildPortStatsRequest().setPortNo(OFPort.ANY).build(), OFPortStatsReply.class)
        .thenApply(
            parts ->
                parts
                    .flatMap(part -> part.getEntries().stream())
                    .map(Reports::statistics)
                    .filter(statistics -> statistics.port().isPhysical())
                    .toList());
  }

  private <R> CompletableFuture<Stream<R>> ask(OFMessage request, Class<R> replyType) {
    return channel
        .exchange(List.of(request))
        .thenApply(parts -> parts.stream().filter(replyType::isInstance).map(replyType::cast));
  }

  @Override
  public void emit(PortNumber in, List<Action> actions, Frame frame) {
    byte[] data = frame.bytes();
    // Only a list of outputs is ever so long that it takes several messages.
    int fitting = (MAX_MESSAGE_BYTES - PACKET_OUT_BYTES - data.length) / OUTPUT_BYTES;
    for (int from = 0; fitting > 0 && from < actions.size(); from += fitting) {
      channel.post(
          FlowMessages.packetOut(
              in, actions.subList(from, Math.min(actions.size(), from + fitting)), data));
    }
  }
}
