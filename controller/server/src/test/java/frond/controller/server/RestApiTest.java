package frond.controller.server;

import static frond.controller.server.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import frond.controller.server.testing.FakeSwitch;
import frond.openflow.flow.Frame;
import frond.openflow.net.MacAddress;
import frond.plan.file.PlanFile;
import frond.plan.request.Request;
import frond.topologies.text.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A whole controller, with a line of three switches and a host at each end. */
class RestApiTest {
  private static final JsonMapper MAPPER = new JsonMapper();
  private static final String ONE = "of:0000000000000001";
  private static final String THREE = "of:0000000000000003";
  private static final List<FakeSwitch> SWITCHES =
      List.of(new FakeSwitch(1), new FakeSwitch(2), new FakeSwitch(3));

  private static Controller controller;

  private record Response(int status, String text) {}

  @BeforeAll
  static void start() {
    InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    controller =
        new Controller(
            new Controller.Options(
                anyPort, anyPort, Optional.empty(), Request.DEFAULT, Optional.empty()),
            (level, message) -> {});
    assertThat(get("frond/status").get("state").asText()).isEqualTo("waiting");
    assertThat(call("GET", "frond/plan", "").status()).isEqualTo(404);
    FakeSwitch.cable(SWITCHES.get(0), 1, SWITCHES.get(1), 1);
    FakeSwitch.cable(SWITCHES.get(1), 2, SWITCHES.get(2), 1);
    SWITCHES.forEach(fake -> fake.connect(controller.openFlowAddress()));
    eventually(() -> assertThat(get("frond/status").get("links").asInt()).isEqualTo(2));
    for (int end : List.of(0, 2)) {
      SWITCHES
          .get(end)
          .receive(
              4,
              Frame.of(MacAddress.BROADCAST, new MacAddress(0xa + end), 0x88b5, new byte[9])
                  .bytes());
    }
    eventually(() -> assertThat(get("hosts").get("hosts")).hasSize(2));
  }

  @AfterAll
  static void stop() {
    SWITCHES.forEach(FakeSwitch::close);
    controller.close();
  }

  @ParameterizedTest
  @CsvSource({
    "devices, /devices/2/id, of:0000000000000003",
    "devices/of:0000000000000001, /available, true",
    "devices/of%3A0000000000000001/ports, /ports/1/annotations/portName, s1-eth2",
    "devices/ports, /ports/11/element, of:0000000000000003",
    "links?device=of:0000000000000002&port=2&direction=EGRESS, /links/0/dst/device, of:0000000000000003",
    "links?device=of:0000000000000001&direction=INGRESS, /links/0/src/port, 1",
    "hosts, /hosts/0/id, 00:00:00:00:00:0A/None",
    "hosts/00:00:00:00:00:0c/None, /locations/0/elementId, of:0000000000000003",
    "hosts/00:00:00:00:00:0C%2F-1, /locations/0/port, 4",
    "topology, /links, 4",
    "topology/clusters, /clusters/0/deviceCount, 3",
    "topology/clusters/0, /linkCount, 4",
    "topology/clusters/0/devices, /devices/0, of:0000000000000001",
    "topology/clusters/0/links, /links/3/state, ACTIVE",
    "paths/of:0000000000000001/of:0000000000000003, /paths/0/cost, 2.0",
    "paths/00:00:00:00:00:0C%2FNone/00:00:00:00:00:0A%2FNone, /paths/0/links/1/dst/device, of:0000000000000001",
    "statistics/ports, /statistics/2/ports/0/packetsReceived, 42",
    "statistics/ports/of:0000000000000002, /statistics/0/device, of:0000000000000002",
    "flows/application/frond.discovery, /flows/2/selector/criteria/0/ethType, 0x88cc",
    "frond/status, /cutOffPairs, 0",
    "frond/verdict, /cutOff/disconnected, 0",
    "frond/verdict, /deadlockFree, true"
  })
  void answersWithOnosFieldNames(String path, String pointer, String expected) {
    assertThat(get(path).at(pointer).asText()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GET    | devices/of:0000000000000009 | | 404 | device
          GET    | hosts/nobody | | 404 | host
          GET    | topology/clusters/1 | | 404 | cluster
          GET    | links?direction=up | | 400 | direction
          GET    | nothing | | 404 | nothing
          DELETE | devices | | 405 | GET
          DELETE | flows/application/frond.routing | | 403 | plan
          PUT    | frond/scheme | {"scheme": "best"} | 400 | compact
          PUT    | frond/scheme | {"schema": "ils"} | 400 | schema
          PUT    | frond/scheme | {"classes": "hops", "maxClasses": 2} | 400 | classes
          PUT    | frond/scheme | { | 400 | not JSON
          POST   | flows | {"flows": 3} | 400 | array
          POST   | flows/of:0000000000000001 | {"priority": 70000} | 400 | priority
          POST   | flows/of:0000000000000001 | {"priority": 1, "timeout": 5} | 400 | timeout
          POST   | flows/of:0000000000000001 | {"priority": 1} | 409 | frond.routing
          POST   | flows/of:0000000000000001 | {"priority": 9, "selector": {"criteria": [{"type": "IPV4_DST", "ip": "10.0.0.0/8"}]}} | 400 | ETH_TYPE
          POST   | flows/of:0000000000000001 | {"priority": 9, "treatment": {"instructions": [{"type": "OUTPT"}]}} | 400 | OUTPT
          """)
  void refusesWithACodeAndTheCause(
      String method, String path, String body, int status, String words) {
    Response response = call(method, path, body == null ? "" : body);
    assertThat(response.status()).isEqualTo(status);
    assertThat(parse(response.text()).get("code").asInt()).isEqualTo(status);
    assertThat(parse(response.text()).get("message").asText()).contains(words);
  }

  @Test
  void thePlanIsAPlanFileAndItsSchemeCanBeChanged() {
    assertThat(call("PUT", "frond/scheme", "{\"scheme\": \"ILS\", \"root\": \"s3\"}").text())
        .contains("\"ils\"");
    eventually(() -> assertThat(get("frond/status").get("scheme").asText()).isEqualTo("ils"));
    assertThat(get("frond/plan").at("/labels/s3").asInt(-1)).isZero();
    assertThat(PlanFile.read(Source.of("plan", call("GET", "frond/plan", "").text()))).isPresent();
  }

  @Test
  void aRuleComesBackAsItWasPostedUntilItIsDeleted() {
    String flow =
        """
        {"deviceId": "%s", "priority": 40000, "isPermanent": true, "tableId": 7,
         "selector": {"criteria": [
           {"type": "ETH_DST_MASKED", "mac": "02:00:00:00:00:00", "macMask": "FF:00:00:00:00:00"},
           {"type": "ETH_TYPE", "ethType": "0x800"}, {"type": "VLAN_VID", "vlanId": 37},
           {"type": "IP_PROTO", "protocol": 6}, {"type": "IPV4_DST", "ip": "10.1.0.0/16"},
           {"type": "TCP_DST", "tcpPort": 80}]},
         "treatment": {"deferred": [], "instructions": [
           {"type": "L2MODIFICATION", "subtype": "VLAN_PCP", "vlanPcp": 3},
           {"type": "QUEUE", "queueId": 1}, {"type": "OUTPUT", "port": "2"}, {"type": "TABLE", "tableId": 8}]}}
        """
            .formatted(ONE);
    JsonNode posted = parse(call("POST", "flows?appId=mine", "{\"flows\": [" + flow + "]}").text());
    String path = "flows/" + ONE + "/" + posted.at("/flows/0/flowId").asText();
    JsonNode stored = get(path).at("/flows/0");
    parse(flow)
        .properties()
        .forEach(field -> assertThat(stored.get(field.getKey())).isEqualTo(field.getValue()));
    assertThat(stored.get("appId").asText()).isEqualTo("mine");
    assertThat(call("DELETE", path, "").status()).isEqualTo(204);
    assertThat(call("GET", path, "").status()).isEqualTo(404);

    assertThat(call("POST", "flows/" + THREE + "?appId=mine", flow).status()).isEqualTo(201);
    assertThat(get("flows/application/mine").get("flows")).hasSize(1);
    assertThat(call("DELETE", "flows/application/mine", "").status()).isEqualTo(204);
    assertThat(get("flows/application/mine").get("flows")).isEmpty();
  }

  @Test
  void aBatchThatOneSwitchRefusesLeavesNothingOnTheOthers() {
    String flows =
        "{\"flows\": [{\"deviceId\": \"%s\", \"priority\": 8}, {\"deviceId\": \"%s\", \"priority\": 8}]}"
            .formatted(ONE, THREE);
    eventually(() -> assertThat(get("frond/status").get("state").asText()).isEqualTo("settled"));
    SWITCHES.get(2).behave(FakeSwitch.Conduct.REFUSES);
    Response response = call("POST", "flows?appId=batch", flows);
    SWITCHES.get(2).behave(FakeSwitch.Conduct.OBEYS);
    assertThat(response.status()).isEqualTo(502);
    assertThat(response.text()).contains("TABLE_FULL");
    assertThat(get("flows/application/batch").get("flows")).isEmpty();
  }

  private static JsonNode get(String path) {
    Response response = call("GET", path, "");
    assertThat(response.status()).as(response.text()).isEqualTo(200);
    return parse(response.text());
  }

  private static JsonNode parse(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Response call(String method, String path, String body) {
    URI uri =
        URI.create(
            "http://127.0.0.1:" + controller.http().address().getPort() + "/onos/v1/" + path);
    try {
      HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
      connection.setRequestMethod(method);
      if (!body.isEmpty()) {
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setDoOutput(true);
        connection.getOutputStream().write(body.getBytes(UTF_8));
      }
      int status = connection.getResponseCode();
      try (InputStream in =
          status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
        return new Response(status, new String(in.readAllBytes(), UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
