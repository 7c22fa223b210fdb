package frond.plan.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import frond.topologies.support.BadInputException;
import frond.topologies.support.Spelling;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestCodecTest {
  private static Request read(String... keysAndValues) {
    Map<String, String> values = new HashMap<>();
    for (int at = 0; at < keysAndValues.length; at += 2) {
      values.put(keysAndValues[at], keysAndValues[at + 1]);
    }
    return RequestCodec.read(
        Setting.byKey(values),
        Request.DEFAULT.with(ClassRequest.DEFAULT.withScheme(ClassScheme.HOPS)));
  }

  @Test
  void boundsAndLimitsAloneChooseTheirSchemes() {
    Request request = read("max-entries", "4.0", "MAXCLASSES", " 2 ");
    assertThat(request.routing())
        .isEqualTo(RoutingRequest.of(Scheme.BOUNDED).withBounds(Bounds.NONE.withMaxEntries(4)));
    assertThat(request.classes()).isEqualTo(ClassRequest.DEFAULT.withMaxClasses(2));
    assertThat(read().classes().scheme()).isEqualTo(ClassScheme.HOPS);
  }

  @Test
  void fewestRulesAloneChooseCompact() {
    assertThat(read().routing().scheme()).isEqualTo(Scheme.BALANCED);
    assertThat(read("minimize", "rules").routing().scheme()).isEqualTo(Scheme.COMPACT);
    assertThat(read("minimize", "rules", "scheme", "balanced").routing().scheme())
        .isEqualTo(Scheme.BALANCED);
  }

  @Test
  void anEmptyValueUnsetsTheRoot() {
    Request rooted = read("root", "a");
    assertThat(RequestCodec.read(Map.of(), rooted).routing().root()).isEqualTo("a");
    assertThat(RequestCodec.read(Map.of(Setting.ROOT, ""), rooted).routing().root()).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "scheme,isl,--scheme must be one of",
    "seed,1.5,--seed must be a whole number",
    "maxClasses,1e99,--max-classes must be a whole",
    "effort,lots,--effort must be a number",
    "maxStretch,NaN,--max-stretch must be at least 1",
    "paths,0,--paths must be at least 1",
    "shceme,ils,no setting named 'shceme'"
  })
  void faultNamesItsSettingInAnySpelling(String key, String value, String message) {
    assertThatThrownBy(() -> read(key, value))
        .isInstanceOf(BadInputException.class)
        .satisfies(
            fault ->
                assertThat(
                        Setting.respell(fault.getMessage(), setting -> "--" + Spelling.of(setting)))
                    .contains(message));
  }
}
