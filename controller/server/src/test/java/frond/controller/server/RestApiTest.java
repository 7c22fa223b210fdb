package frond.controller.server;

import static frond.controller.server.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import frond.controller.server.testing.FakeSwitch;
import frond.openflow.flow.Frame;
import frond.openflow.net.MacAddress;
import frond.plan.file.PlanFile;
import frond.topologies.text.Source;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A whole controller, with a line of three switches and a host at each end. */
class RestApiTest {
  private static final List<FakeSwitch> SWITCHES =
      List.of(new FakeSwitch(1), new FakeSwitch(2), new FakeSwitch(3));

  private static RestClient api;

  @BeforeAll
  static void start() {
    api = new RestClient();
    assertThat(api.get("frond/status").get("state").asText()).isEqualTo("waiting");
    assertThat(api.call("GET", "frond/plan", "").status()).isEqualTo(404);
    FakeSwitch.cable(SWITCHES.get(0), 1, SWITCHES.get(1), 1);
    FakeSwitch.cable(SWITCHES.get(1), 2, SWITCHES.get(2), 1);
    SWITCHES.forEach(fake -> fake.connect(api.openFlowAddress()));
    eventually(() -> assertThat(api.get("frond/status").get("links").asInt()).isEqualTo(2));
    for (int end : List.of(0, 2)) {
      SWITCHES
          .get(end)
          .receive(
              4,
              Frame.of(MacAddress.BROADCAST, new MacAddress(0xa + end), 0x88b5, new byte[9])
                  .bytes());
    }
    eventually(() -> assertThat(api.get("hosts").get("hosts")).hasSize(2));
  }

  @AfterAll
  static void stop() {
    SWITCHES.forEach(FakeSwitch::close);
    api.close();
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
    "statistics/ports/of:0000000000000002/1, /statistics/0/ports/0/packetsTxErrors, 0",
    "statistics/delta/ports/of:0000000000000002/1, /statistics/0/device, of:0000000000000002",
    "flows/table/0, /flows/0/tableName, 0",
    "statistics/ports/of:0000000000000002, /statistics/0/device, of:0000000000000002",
    "flows/application/frond.discovery, /flows/2/selector/criteria/0/ethType, 0x88cc",
    "frond/status, /cutOffPairs, 0",
    "frond/verdict, /cutOff/disconnected, 0",
    "frond/verdict, /deadlockFree, true"
  })
  void answersWithOnosFieldNames(String path, String pointer, String expected) {
    assertThat(api.get(path).at(pointer).asText()).isEqualTo(expected);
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
          GET    | links?dev=1 | | 400 | dev
          GET    | statistics/ports/of:0000000000000002/9 | | 404 | port 9
          GET    | nothing | | 404 | nothing
          DELETE | devices | | 405 | GET
          DELETE | flows/application/frond.routing | | 403 | plan
          PUT    | frond/scheme | {"scheme": "best"} | 400 | compact
          PUT    | frond/scheme | {"schema": "ils"} | 400 | schema
          PUT    | frond/scheme | {"classes": "hops", "maxClasses": 2} | 400 | classes
          PUT    | frond/scheme | { | 400 | not JSON
          """)
  void refusesWithACodeAndTheCause(
      String method, String path, String body, int status, String words) {
    api.call(method, path, body == null ? "" : body).isRefused(status, words);
  }

  @Test
  void thePlanIsAPlanFileAndItsSchemeCanBeChanged() {
    assertThat(api.call("PUT", "frond/scheme", "{\"scheme\": \"ILS\", \"root\": \"s3\"}").text())
        .contains("\"ils\"");
    eventually(() -> assertThat(api.get("frond/status").get("scheme").asText()).isEqualTo("ils"));
    assertThat(api.get("frond/plan").at("/labels/s3").asInt(-1)).isZero();
    assertThat(PlanFile.read(Source.of("plan", api.call("GET", "frond/plan", "").text())))
        .isPresent();
  }
}
