package dev.rowkeep.connectors.sheets;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.rowkeep.connectors.web.AccessTokens;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceContext;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** Asks Google for read-only access tokens with a service account's key file. */
final class ServiceAccount implements AccessTokens.Grant {
  private static final String AUDIENCE = "https://oauth2.googleapis.com/token";
  private static final String SCOPE = "https://www.googleapis.com/auth/spreadsheets.readonly";
  private static final Duration LIFE = Duration.ofHours(1);

  private final SourceContext context;
  private final String email;
  private final String tokenUrl;
  private final PrivateKey key;
  private String assertion = "";

  ServiceAccount(String keyFile, SourceContext context) {
    this.context = context;
    try {
      JsonNode fields = new ObjectMapper().readTree(keyFile.replace("\uFEFF", ""));
      email = fields.required("client_email").asText();
      tokenUrl = fields.path("token_uri").asText(AUDIENCE);
      String pem = fields.required("private_key").asText().replaceAll("-----[A-Z ]+-----", "");
      PKCS8EncodedKeySpec encoded = new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem));
      key = KeyFactory.getInstance("RSA").generatePrivate(encoded);
    } catch (JsonProcessingException | GeneralSecurityException | IllegalArgumentException e) {
      // The cause may quote the key.
      throw new RowkeepException(
              ErrorCode.INVALID_ARGUMENT,
              "That file is not a service account's JSON key.",
              "In Google Cloud's console, open the service account, then Keys > Add key > JSON.")
          .with(Remedy.set("service-account"));
    }
  }

  String email() {
    return email;
  }

  @Override
  public Reply ask() {
    Instant now = context.clock().instant();
    JsonNode claims =
        JsonNodeFactory.instance
            .objectNode()
            .put("iss", email)
            .put("scope", SCOPE)
            .put("aud", AUDIENCE)
            .put("iat", now.getEpochSecond())
            .put("exp", now.plus(LIFE).getEpochSecond());
    String content =
        encode(utf8("{\"alg\":\"RS256\",\"typ\":\"JWT\"}")) + "." + encode(utf8(claims.toString()));
    assertion = content + "." + encode(sign(content));
    Map<String, String> form =
        Map.of("grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer", "assertion", assertion);
    return context
        .http()
        .send(AccessTokens.formPost(tokenUrl, form).asRepeatable().asPatient(), context.progress());
  }

  private byte[] sign(String content) {
    try {
      Signature signature = Signature.getInstance("SHA256withRSA");
      signature.initSign(key);
      signature.update(utf8(content));
      return signature.sign();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This Java cannot sign with RSA", e);
    }
  }

  private static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  @Override
  public List<String> secrets() {
    return List.of(assertion);
  }

  @Override
  public String fix() {
    return "Check that the key of %s still exists, and that this machine's clock is right."
        .formatted(email);
  }
}
