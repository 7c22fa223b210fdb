package frond.controller.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Decides who may ask: whoever has the token if there is one, and never another site's page. */
final class Guard {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");
  private static final Set<String> READING = Set.of("GET", "HEAD");
  private static final Set<String> OWN_SITE = Set.of("same-origin", "none");

  private final Optional<String> token;

  Guard(Optional<String> token) {
    this.token = token;
  }

  void check(HttpExchange exchange) {
    Headers headers = exchange.getRequestHeaders();
    String host = String.valueOf(headers.getFirst("Host"));
    // Without a token, another name for this machine may be a page's own, rebound to loopback.
    if (token.isEmpty() && !LOOPBACK.matcher(host).matches()) {
      throw new HttpError(403, "the Host header must name this machine's loopback address");
    }
    String origin = headers.getFirst("Origin");
    String site = headers.getFirst("Sec-Fetch-Site");
    boolean changes = !READING.contains(exchange.getRequestMethod());
    if ((origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(host))
        || (changes && site != null && !OWN_SITE.contains(site))) {
      throw new HttpError(403, "requests from another origin are refused");
    }
    if (token.isPresent() && !isToken(presented(headers), token.get())) {
      exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"frond\"");
      throw new HttpError(401, "send the token as 'Authorization: Bearer', or as a Basic password");
    }
  }

  private static boolean isToken(String presented, String token) {
    return MessageDigest.isEqual(token.getBytes(UTF_8), presented.getBytes(UTF_8));
  }

  private static String presented(Headers headers) {
    String[] words = String.valueOf(headers.getFirst("Authorization")).split(" +", 2);
    if (words.length == 2 && words[0].equalsIgnoreCase("Bearer")) {
      return words[1];
    }
    if (words.length == 2 && words[0].equalsIgnoreCase("Basic")) {
      try {
        String login = new String(Base64.getDecoder().decode(words[1]), UTF_8);
        return login.substring(login.indexOf(':') + 1);
      } catch (IllegalArgumentException notBase64) {
        return "";
      }
    }
    return "";
  }
}
