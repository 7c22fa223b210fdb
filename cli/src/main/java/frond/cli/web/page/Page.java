package frond.cli.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The page as one HTML document. Its policy lets only its own two scripts and one style sheet run,
 * and lets it fetch nothing but, when it is live, answers from its own server.
 */
public final class Page {
  private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/";
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
          .build();

  private record ReportData(String title, Map<String, Object> sections) {}

  private record LiveData(Object menu) {}

  private Page() {}

  /** A page that holds all that it shows. */
  public static String report(String title, Map<String, Object> sections) {
    return html(new ReportData(title, sections), "'none'");
  }

  /** A page that asks its server for what the menu offers. */
  public static String live(Object menu) {
    return html(new LiveData(menu), "'self'");
  }

  /** JSON as the page reads it: on one line, with no member for a null. */
  public static String json(Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String html(Object data, String mayConnectTo) {
    String style = resource("page.css") + resource("figures.css") + resource("algorithms.css");
    String library = "/*\n" + resource(D3 + "LICENSE") + "*/\n" + resource(D3 + "dist/d3.min.js");
    String script = Linker.link("main.js", Page::resource);
    String policy =
        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; connect-src %s; style-src %s; script-src %s %s"
            .formatted(mayConnectTo, hash(style), hash(library), hash(script));
    // With no "<" in the data, no name can end its element.
    String inert = json(data).replace("<", "\\u003c");
    Map<String, String> slots =
        Map.of(
            "policy", policy,
            "style", "<style>" + style + "</style>",
            "data", "<script id=\"data\" type=\"application/json\">" + inert + "</script>",
            "scripts",
                "<script>" + library + "</script><script type=\"module\">" + script + "</script>");
    return SLOT.matcher(resource("page.html"))
        .replaceAll(
            slot -> Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1)))));
  }

  private static String hash(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java has SHA-256", e);
    }
  }

  /** With the line ends that a browser hashes, whatever the checkout has. */
  private static String resource(String path) {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(path), path)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
