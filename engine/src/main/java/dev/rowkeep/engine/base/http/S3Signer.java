package dev.rowkeep.engine.base.http;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import okhttp3.HttpUrl;
import okhttp3.Request;

/** Signs requests to S3 with AWS Signature Version 4. */
final class S3Signer {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final String region;
  private final String accessKey;
  private final String secretKey;

  S3Signer(String region, String accessKey, String secretKey) {
    this.region = region;
    this.accessKey = accessKey;
    this.secretKey = secretKey;
  }

  /** Escapes all but the characters that the signature's rules leave alone. */
  static String escape(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8)
        .replace("+", "%20")
        .replace("*", "%2A")
        .replace("%7E", "~");
  }

  /** The request's path and query must be {@link #escape}d, and its query sorted. */
  Request sign(Request request, byte[] bodySha256, Instant now) {
    HttpUrl url = request.url();
    String host = url.host().contains(":") ? "[" + url.host() + "]" : url.host();
    String stamp = STAMP.format(now);
    Request.Builder signed =
        request
            .newBuilder()
            .header(
                "Host",
                url.port() == HttpUrl.defaultPort(url.scheme()) ? host : host + ":" + url.port())
            .header("X-Amz-Content-Sha256", hex(bodySha256))
            .header("X-Amz-Date", stamp);
    Map<String, List<String>> headers = signed.build().headers().toMultimap();
    String names = String.join(";", headers.keySet());
    StringJoiner canonical =
        new StringJoiner("\n")
            .add(request.method())
            .add(url.encodedPath())
            .add(Objects.requireNonNullElse(url.encodedQuery(), ""));
    headers.forEach((name, values) -> canonical.add(name + ":" + String.join(",", values)));
    canonical.add("").add(names).add(hex(bodySha256));

    List<String> scope = List.of(stamp.substring(0, 8), region, "s3", "aws4_request");
    byte[] key = bytes("AWS4" + secretKey);
    for (String part : scope) {
      key = hmac(key, part);
    }
    String toSign =
        String.join(
            "\n",
            "AWS4-HMAC-SHA256",
            stamp,
            String.join("/", scope),
            hex(digest("SHA-256").digest(bytes(canonical.toString()))));
    return signed
        .header(
            "Authorization",
            "AWS4-HMAC-SHA256 Credential=%s/%s,SignedHeaders=%s,Signature=%s"
                .formatted(accessKey, String.join("/", scope), names, hex(hmac(key, toSign))))
        .build();
  }

  static MessageDigest digest(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This Java has no " + algorithm, e);
    }
  }

  private static byte[] hmac(byte[] key, String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
      return mac.doFinal(bytes(text));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This Java has no HMAC-SHA256", e);
    }
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static String hex(byte[] bytes) {
    return HexFormat.of().formatHex(bytes);
  }
}
