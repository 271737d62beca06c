import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.Map;

final class Webhooks {
  // publicKey starts with whpk_. body is the request's raw bytes, as from Spring's @RequestBody byte[].
  static boolean verify(String publicKey, Map<String, String> headers, byte[] body)
      throws GeneralSecurityException {
    String id = headers.getOrDefault("webhook-id", "");
    String timestamp = headers.getOrDefault("webhook-timestamp", "");
    if (!timestamp.matches("[0-9]{1,12}")) return false;
    long age = System.currentTimeMillis() / 1000 - Long.parseLong(timestamp);
    if (Math.abs(age) > 300) return false;

    // Java (15 or later) reads a key in its X.509 form, which for ed25519 always starts like this.
    byte[] encoded = Base64.getDecoder().decode("MCowBQYDK2VwAyEA" + publicKey.substring(5));
    PublicKey key = KeyFactory.getInstance("Ed25519").generatePublic(new X509EncodedKeySpec(encoded));

    // There are two signatures while a key is being rotated.
    for (String given : headers.getOrDefault("webhook-signature", "").split(" ", 2)) {
      if (!given.startsWith("v1a,")) continue;
      Signature check = Signature.getInstance("Ed25519");
      check.initVerify(key);
      check.update((id + "." + timestamp + ".").getBytes(StandardCharsets.UTF_8));
      check.update(body);
      try {
        if (check.verify(Base64.getDecoder().decode(given.substring(4)))) return true;
      } catch (SignatureException | IllegalArgumentException malformed) {
        // The other one may still match.
      }
    }
    return false;
  }
}
