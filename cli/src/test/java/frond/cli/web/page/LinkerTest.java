package frond.cli.web.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Map;
import org.junit.jupiter.api.Test;

class LinkerTest {
  @Test
  void putsEachModuleOnceAndBeforeItsUsers() {
    Map<String, String> sources =
        Map.of(
            "main.js",
            "import { a } from \"./x/a.js\";\nimport {\n  b,\n} from \"./b.js\";\na(`${b}\\n$1`);",
            "x/a.js",
            "import * as d3 from \"d3\";\nimport { b } from \"../b.js\";\nexport function a() {}",
            "b.js",
            "const hidden = 1;\nexport const b = hidden;");
    assertThat(Linker.link("main.js", sources::get))
        .containsOnlyOnce("const hidden")
        .doesNotContain("import", "export")
        .containsSubsequence(
            "const module0",
            "return { b };",
            "const module1",
            "const { b } = module0;",
            "return { a };",
            "const { a } = module1;",
            "} = module0;",
            "a(`${b}\\n$1`);");
  }

  @Test
  void refusesWhatItWouldLinkWrongly() {
    assertThatIllegalStateException()
        .isThrownBy(() -> Linker.link("a.js", path -> "export default 1;"))
        .withMessageContaining("export default");
    assertThatIllegalStateException()
        .isThrownBy(() -> Linker.link("a.js", path -> "import { a } from \"./a.js\";"))
        .withMessageContaining("imports itself");
  }
}
