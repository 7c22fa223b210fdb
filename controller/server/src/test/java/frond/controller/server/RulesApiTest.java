package frond.controller.server;

import static frond.controller.server.RestClient.parse;
import static frond.controller.server.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import frond.controller.api.flow.ApplicationId;
import frond.controller.server.testing.FakeSwitch;
import frond.controller.server.testing.FakeSwitch.Conduct;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Flows and groups through REST, on two switches. */
class RulesApiTest {
  private static final String ONE = "of:0000000000000001";
  private static final String TWO = "of:0000000000000002";
  private static final String MINE = "flows/application/mine";
  private static final String ADD_MINE = "flows/" + ONE + "?appId=mine";
  private static final List<FakeSwitch> SWITCHES = List.of(new FakeSwitch(1), new FakeSwitch(2));

  private static RestClient api;

  @BeforeAll
  static void start() {
    api = new RestClient();
    SWITCHES.forEach(fake -> fake.connect(api.openFlowAddress()));
    eventually(() -> assertThat(api.get("frond/status").get("switches").asInt()).isEqualTo(2));
  }

  @AfterEach
  void clear() {
    SWITCHES.forEach(fake -> fake.behave(Conduct.OBEYS));
    api.delete(MINE).is(204);
    assertThat(api.get(MINE).get("flows")).isEmpty();
  }

  @AfterAll
  static void stop() {
    SWITCHES.forEach(FakeSwitch::close);
    api.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "timeout: 30, isPermanent: false",
        "timeout: 0, hardTimeout: 65535, isPermanent: false, tableId: 77",
        """
        selector: {criteria: [{type: 'METADATA_MASKED', metadata: 2, metadataMask: 6},
          {type: 'ETH_DST_MASKED', mac: '02:00:00:00:00:00', macMask: 'FF:00:00:00:00:00'},
          {type: 'ETH_TYPE', ethType: '0x800'}, {type: 'VLAN_VID', vlanId: 4096},
          {type: 'IP_DSCP', ipDscp: 46}, {type: 'IP_PROTO', protocol: 1},
          {type: 'IPV4_DST', ip: '10.1.0.0/16'}, {type: 'ICMPV4_TYPE', icmpType: 8},
          {type: 'ICMPV4_CODE', icmpCode: 0}]}""",
        """
        selector: {criteria: [{type: 'ETH_TYPE', ethType: '0x86dd'}, {type: 'IP_PROTO', protocol: 58},
          {type: 'IPV6_SRC', ip: '2001:db8::/64'}, {type: 'IPV6_DST', ip: 'ff02::1:ff00:0/104'},
          {type: 'IPV6_FLABEL', flowLabel: 1048575}, {type: 'ICMPV6_TYPE', icmpv6Type: 135},
          {type: 'IPV6_ND_TARGET', targetAddress: 'fe80::7'},
          {type: 'IPV6_ND_SLL', mac: '02:00:00:00:00:09'}]}""",
        """
        treatment: {clearDeferred: true, deferred: [{type: 'OUTPUT', port: 'LOCAL'}], instructions: [
          {type: 'L2MODIFICATION', subtype: 'VLAN_PUSH', ethernetType: '0x88a8'},
          {type: 'L2MODIFICATION', subtype: 'VLAN_ID', vlanId: 5},
          {type: 'L3MODIFICATION', subtype: 'DEC_TTL'}, {type: 'QUEUE', queueId: 1},
          {type: 'OUTPUT', port: 'NORMAL'}, {type: 'OUTPUT', port: 'FLOOD'},
          {type: 'METADATA', metadata: 1, metadataMask: 3}, {type: 'TABLE', tableId: 8}]}"""
      })
  void aRuleComesBackAsItWasPostedAndCanBePostedAsItCameBack(String members) {
    String flow = "{priority: 40000, appId: 'mine', deviceId: '%s', %s}".formatted(ONE, members);
    String path = api.post("flows/" + ONE, flow).is(201).location();
    JsonNode stored = api.get(path).at("/flows/0");
    parse(flow)
        .properties()
        .forEach(member -> assertThat(stored.get(member.getKey())).isEqualTo(member.getValue()));

    api.delete(path).is(204);
    api.call("GET", path, "").isRefused(404, "flow");
    assertThat(api.post("flows/" + ONE, stored.toString()).is(201).location()).isEqualTo(path);
    assertThat(api.get(MINE).at("/flows/0/treatment")).isEqualTo(stored.get("treatment"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          deviceId: 'of:0000000000000002' | the path says
          idleTimeout: 5 | idleTimeout
          isPermanent: false | timeout
          isPermanent: 'maybe' | isPermanent
          isPermanent: true, hardTimeout: 5 | hardTimeout
          timeout: 65536 | timeout
          groupId: 3 | groupId
          tableName: '3' | tableName
          appId: '' | appId
          selector: [] | selector
          selector: {criterion: []} | criterion
          selector: {criteria: [{type: 'IPV4_DST', ip: '10.0.0.0/8'}]} | ETH_TYPE
          selector: {criteria: [{type: 'IPV6_DST', ip: '10.0.0.1'}]} | no IPv6 address
          selector: {criteria: [{type: 'IPV4_DST', ip: '10.0.0.1/33'}]} | no prefix
          selector: {criteria: [{type: 'MPLS_LABEL', label: 1}]} | MPLS_LABEL
          selector: {criteria: [{type: 'TCP_DST_MASKED'}]} | TCP_DST_MASKED
          selector: {criteria: [{type: 'ETH_DST', mac: '0:0:0:0:0:1', macMask: 'ff'}]} | criteria[0]
          treatment: {instructions: [{type: 'METER', meterId: 1}]} | METER
          treatment: {instructions: [{type: 'OUTPUT', port: 1, maxLen: 1}]} | maxLen
          treatment: {instructions: [{type: 'OUTPUT', port: 'TABLE'}]} | TABLE
          treatment: {instructions: [{type: 'OUTPUT', port: 0}]} | port
          treatment: {instructions: [{type: 'GROUP', groupId: 77}]} | no group 77
          treatment: {instructions: [{type: 'NOACTION'}, {type: 'OUTPUT', port: 1}]} | NOACTION
          treatment: {instructions: [{type: 'TABLE', tableId: 1}, {type: 'TABLE', tableId: 2}]} | one TABLE
          treatment: {instructions: [{type: 'QUEUE', queueId: 1, port: 2}, {type: 'OUTPUT', port: 1}]} | QUEUE
          treatment: {deferred: [{type: 'OUTPUT', port: 2}, {type: 'OUTPUT', port: 1}]} | cancel
          treatment: {instructions: [{type: 'L2MODIFICATION', subtype: 'VLAN_PUSH', ethernetType: 1}]} | ethernetType
          treatment: {instructions: [{type: 'L3MODIFICATION', subtype: 'IPV6_DST', ip: '::1'}]} | IPV6_DST
          treatment: {instructions: [{type: 'L3MODIFICATION', subtype: 'IPV4_DST', ip: '10.0.0.0/8'}]} | 10.0.0.0/8
          """)
  void whatWouldNotBeDoneIsRefusedByName(String members, String words) {
    api.post("flows/" + ONE, "{priority: 50, " + members + "}").isRefused(400, words);
  }

  @Test
  void soAreRepeatedMembersUnknownParametersAndOthersRules() {
    api.call("POST", ADD_MINE, "{\"priority\": 1, \"priority\": 2}").isRefused(400, "priority");
    api.post("flows/" + ONE + "?appid=mine", "{priority: 50}").isRefused(400, "appid");
    api.post("flows/" + ONE + "?appId=frond.x", "{priority: 50}").isRefused(403, "frond.x");
    api.post(ADD_MINE, "{priority: 50}").is(201);
    api.post("flows/" + ONE, "{priority: 50}").isRefused(409, "mine");
    api.delete("flows/application/cookie:0x7").isRefused(404, "cookie:0x7");
    String probes = api.get("flows/application/frond.discovery").at("/flows/0/id").asText();
    api.delete("flows/" + ONE + "/" + probes).isRefused(403, "frond.discovery");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", {type: 'OUTPUT', port: 2}"})
  void aQueuesPortIsSentToOnce(String more) {
    String queue = "{type: 'QUEUE', queueId: 1, port: 2}";
    api.post(ADD_MINE, "{priority: 50, treatment: {instructions: [" + queue + more + "]}}").is(201);
    assertThat(api.get(MINE).at("/flows/0/treatment/instructions"))
        .isEqualTo(parse("[{type: 'QUEUE', queueId: 1}, {type: 'OUTPUT', port: '2'}]"));
  }

  @Test
  void asInOnosTheQueryNamesTheApplicationAndAPermanentRuleHasNoTimeout() {
    api.post(ADD_MINE, "{priority: 50, appId: 'other', isPermanent: true, timeout: 5}").is(201);
    assertThat(api.get(MINE).at("/flows/0/timeout").asInt(-1)).isZero();
  }

  @Test
  void theAnswerToABatchDeletesIt() {
    String added = api.post("flows?appId=mine", onBoth("priority: 50")).is(200).text();
    api.post(ADD_MINE, "{priority: 51}").is(201);
    api.call("DELETE", "flows", added).is(204);
    assertThat(api.get(MINE).findValuesAsText("priority")).containsExactly("51");
  }

  @Test
  void aBatchThatOneSwitchRefusesLeavesTheOthersAsTheyWere() {
    api.post(ADD_MINE, "{priority: 50}").is(201);
    SWITCHES.get(1).behave(Conduct.REFUSES);
    api.post("flows?appId=mine", onBoth("priority: 50, timeout: 9")).isRefused(502, "TABLE_FULL");
    api.post("flows?appId=mine", onBoth("priority: 51")).isRefused(502, "TABLE_FULL");
    assertThat(api.get(MINE).findValuesAsText("isPermanent")).containsExactly("true");
  }

  private static String onBoth(String members) {
    return "{flows: [{deviceId: '%s', %3$s}, {deviceId: '%s', %3$s}]}".formatted(ONE, TWO, members);
  }

  @Test
  void rulesThatAreDeletedWhileTheirSwitchIsAwayDoNotComeBack() {
    api.post(ADD_MINE, "{priority: 50}").is(201);
    SWITCHES.get(0).close();
    eventually(() -> assertThat(api.get("devices").get("devices")).hasSize(1));
    api.delete(MINE).is(204);
    SWITCHES.get(0).connect(api.openFlowAddress());
    eventually(() -> assertThat(heldOf("mine")).isZero());
    eventually(() -> assertThat(heldOf("frond.names")).isZero());
  }

  private static int heldOf(String application) {
    return SWITCHES.get(0).rulesOf(ApplicationId.named(application).cookie()).size();
  }

  private static String bucket(int port, int weight) {
    return "{weight: %d, treatment: {instructions: [{type: 'OUTPUT', port: %d}]}}"
        .formatted(weight, port);
  }

  private static String group(int id, String cookie) {
    return "{type: 'SELECT', groupId: '%d', appCookie: '%s', buckets: [%s]}"
        .formatted(id, cookie, bucket(1, 1));
  }

  @Test
  void aGroupIsChangedByItsBucketsAndTakesItsRulesWithIt() {
    String path = api.post("groups/" + ONE, group(1, "0x12AB")).is(201).location();
    api.post("groups/" + ONE, group(1, "0x99")).isRefused(409, "appCookie");
    api.post("groups/" + ONE, group(2, "0x12ab")).isRefused(409, "appCookie");
    api.post("groups/" + ONE, group(0x40000001, "0x99")).isRefused(403, "plan");
    api.post(ADD_MINE, "{priority: 50, treatment: {instructions: [{type: 'GROUP', groupId: 1}]}}")
        .is(201);

    api.post(path + "/buckets", "{buckets: [%s, %s]}".formatted(bucket(2, 5), bucket(1, 3)))
        .is(204);
    JsonNode listed = api.get("groups/" + ONE + "/0x12AB").at("/groups/0");
    assertThat(listed.findValuesAsText("weight")).containsExactly("3", "5");
    api.post("groups/" + ONE, listed.toString()).is(201);
    api.delete(path + "/buckets/" + listed.at("/buckets/0/bucketId")).is(204);
    assertThat(api.get("groups").findValuesAsText("port")).containsExactly("2");

    api.delete(path).is(204);
    assertThat(api.get("groups").get("groups")).isEmpty();
    eventually(() -> assertThat(heldOf("mine")).isZero());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          type: 'CLONE', buckets: [] | CLONE
          type: 'ALL' | buckets
          type: 'ALL', id: 2, buckets: [] | groupId
          type: 'ALL', appCookie: '12', buckets: [] | appCookie
          type: 'ALL', appId: 'mine', buckets: [] | appId
          type: 'ALL', buckets: [{weight: 2}] | weight
          type: 'ALL', buckets: [{watchPort: 2}] | watchPort
          type: 'FAILOVER', buckets: [{watchGroup: -1}] | watchPort
          type: 'INDIRECT', buckets: [{}, {}] | INDIRECT
          type: 'ALL', buckets: [{treatment: {instructions: [{type: 'TABLE', tableId: 1}]}}] | TABLE
          """)
  void aGroupThatWouldNotDoAsAskedIsRefusedByName(String members, String words) {
    api.post("groups/" + ONE, "{groupId: 1, " + members + "}").isRefused(400, words);
  }

  @Test
  void namesAndCookiesOutliveTheControllerWhichThenRepairsWhatTheyName() {
    String name = "org.example.brandmauer-für-gäste";
    api.post("flows/" + ONE, "{priority: 60, appId: '%s'}".formatted(name)).is(201);
    String group = api.post("groups/" + ONE, group(7, "0x1234abcd")).is(201).location();
    stop();
    start();

    assertThat(api.get("flows/" + ONE).findValuesAsText("appId")).contains(name);
    assertThat(api.get(group).at("/groups/0/id").asInt()).isEqualTo(7);
    SWITCHES.get(0).loseRules();
    eventually(() -> assertThat(heldOf(name)).isOne());

    api.delete("flows/application/" + name.replace("ü", "%C3%BC").replace("ä", "%C3%A4")).is(204);
    api.delete(group).is(204);
    assertThat(heldOf(name) + heldOf("frond.names")).isZero();
  }
}
