// A webhook receiver on Java's standard library (17 or later).
//
//   WEBHOOK_SECRET=whsec_... PORT=4000 java Receiver.java

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

public class Receiver {
  static final long TOLERANCE_SECONDS = 300;
  static final int MAX_BODY_BYTES = 2 * 1024 * 1024;
  static final String SECRET = System.getenv("WEBHOOK_SECRET");
  static final SecretKeySpec KEY =
      new SecretKeySpec(
          SECRET.startsWith("whsec_") ? Base64.getDecoder().decode(SECRET.substring(6)) : SECRET.getBytes(UTF_8),
          "HmacSHA256");

  // Stands in for a table with a unique id, which a real receiver needs: this one is gone after a restart.
  static final Map<String, byte[]> INBOX = new ConcurrentHashMap<>();

  static boolean isAuthentic(Headers headers, byte[] body) throws GeneralSecurityException {
    String timestamp = header(headers, "webhook-timestamp");
    if (!timestamp.matches("[0-9]{1,12}")
        || Math.abs(Instant.now().getEpochSecond() - Long.parseLong(timestamp)) > TOLERANCE_SECONDS) {
      return false;
    }
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(KEY);
    mac.update((header(headers, "webhook-id") + "." + timestamp + ".").getBytes(UTF_8));
    byte[] expected = ("v1," + Base64.getEncoder().encodeToString(mac.doFinal(body))).getBytes(UTF_8);
    // There are two signatures while the secret is being rotated.
    return Arrays.stream(header(headers, "webhook-signature").split(" "))
        .anyMatch(given -> MessageDigest.isEqual(expected, given.getBytes(UTF_8)));
  }

  static String header(Headers headers, String name) {
    return Objects.requireNonNullElse(headers.getFirst(name), "");
  }

  static int receive(HttpExchange exchange) throws IOException, GeneralSecurityException {
    byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
    if (body.length > MAX_BODY_BYTES) return 413;
    if (!isAuthentic(exchange.getRequestHeaders(), body)) return 401;
    // Store it and answer. A worker goes through the inbox.
    String id = header(exchange.getRequestHeaders(), "webhook-id");
    System.out.println((INBOX.putIfAbsent(id, body) == null ? "stored " : "duplicate ") + id);
    return 204;
  }

  public static void main(String[] arguments) throws IOException {
    int port = Integer.parseInt(System.getenv().getOrDefault("PORT", "4000"));
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(receive(exchange), -1);
          } catch (GeneralSecurityException error) {
            throw new IOException(error);
          }
        });
    server.start();
    System.out.println("listening on port " + server.getAddress().getPort());
  }
}
