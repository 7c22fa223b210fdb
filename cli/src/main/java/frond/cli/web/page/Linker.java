package frond.cli.web.page;

import java.net.URI;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Joins JavaScript modules into one script, each in a scope of its own. A page opened from a file
 * can load no modules, and a real bundler would make the build need Node.js. It knows only the
 * forms that the page uses: named imports, exported declarations, and d3 as a global.
 */
final class Linker {
  private static final Pattern IMPORT =
      Pattern.compile("^import (\\{[^}]*}) from \"(\\.[^\"]+)\";$", Pattern.MULTILINE);
  private static final Pattern EXPORT =
      Pattern.compile(
          "^export ((?:async function|function|const|class) (\\w+))", Pattern.MULTILINE);
  private static final Pattern OTHER_FORM =
      Pattern.compile("^(import|export)\\b.*", Pattern.MULTILINE);
  private static final String D3 = "import * as d3 from \"d3\";";

  private final UnaryOperator<String> sources;
  private final StringBuilder script = new StringBuilder();
  private final Map<String, String> variables = new HashMap<>();
  private final Set<String> begun = new HashSet<>();

  private Linker(UnaryOperator<String> sources) {
    this.sources = sources;
  }

  /** The module at a path, after all that it imports; {@code sources} reads a path. */
  static String link(String path, UnaryOperator<String> sources) {
    Linker linker = new Linker(sources);
    linker.add(path);
    return linker.script.toString();
  }

  /** Returns the variable that holds the module's exports. */
  private String add(String path) {
    String known = variables.get(path);
    if (known != null) {
      return known;
    }
    if (!begun.add(path)) {
      throw new IllegalStateException(path + " imports itself");
    }
    String text =
        IMPORT
            .matcher(sources.apply(path).replace(D3, ""))
            .replaceAll(
                found -> {
                  String module = add(URI.create(path).resolve(found.group(2)).getPath());
                  return "const $1 = " + module + ";";
                });
    List<String> exports = EXPORT.matcher(text).results().map(found -> found.group(2)).toList();
    String body = EXPORT.matcher(text).replaceAll("$1");
    Matcher other = OTHER_FORM.matcher(body);
    if (other.find()) {
      throw new IllegalStateException(path + " has a form that cannot be linked: " + other.group());
    }
    String variable = "module" + variables.size();
    variables.put(path, variable);
    script.append(
        "// %s\nconst %s = (() => {\n%s\nreturn { %s };\n})();\n"
            .formatted(path, variable, body, String.join(", ", exports)));
    return variable;
  }
}
