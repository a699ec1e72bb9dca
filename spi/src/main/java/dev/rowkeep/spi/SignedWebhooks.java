package dev.rowkeep.spi;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Signs and posts JSON as Standard Webhooks describes. Retrying is the caller's business. */
public final class SignedWebhooks {
  private static final String PREFIX = "whsec_";
  private static final String HMAC = "HmacSHA256";
  private static final int LEAST_KEY_BYTES = 24;
  private static final int MOST_KEY_BYTES = 64;
  private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

  private final Http http;
  private final Clock clock;

  /**
   * How one try went.
   *
   * @param status the receiver's; 0 if it gave none
   * @param problem null if it was delivered; it never holds the address's path or query
   * @param retryAfter the wait that the receiver asked for
   * @param reply the body that the receiver answered with
   */
  public record Attempt(
      int status, @Nullable Problem problem, @Nullable Duration retryAfter, String reply) {
    public boolean delivered() {
      return problem == null;
    }

    /** The receiver wants no more calls. */
    public boolean gone() {
      return status == 410;
    }
  }

  public SignedWebhooks(Http http, Clock clock) {
    this.http = http;
    this.clock = clock;
  }

  public static String newSecret() {
    byte[] key = new byte[32];
    new SecureRandom().nextBytes(key);
    return PREFIX + Base64.getEncoder().encodeToString(key);
  }

  /** Gives back a user's own secret if it has the standard's form. */
  public static String checkedSecret(String secret) {
    keyOf(secret);
    return secret;
  }

  /** The value of the webhook-signature header. */
  public static String signature(String secret, String id, long seconds, byte[] body) {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(new SecretKeySpec(keyOf(secret), HMAC));
      mac.update((id + "." + seconds + ".").getBytes(StandardCharsets.UTF_8));
      return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(body));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This Java has no " + HMAC, e);
    }
  }

  /** {@code id} has no dot, and stays the same when an event is tried again. */
  public Attempt deliver(String address, String secret, String id, String json, Progress progress) {
    Http.Request request = Http.Request.post(address, "application/json", Http.Body.of(json));
    long seconds = clock.instant().getEpochSecond();
    String signature = signature(secret, id, seconds, request.body().bytes());
    return post(
        request.withHeaders(
            Map.of(
                "webhook-id",
                id,
                "webhook-timestamp",
                Long.toString(seconds),
                "webhook-signature",
                signature)),
        progress);
  }

  /** Sends once, as it is. It throws only if {@code progress} is cancelled. */
  public Attempt post(Http.Request request, Progress progress) {
    Http.Reply reply;
    try {
      reply = http.send(request.withoutRedirects(), limited(progress));
    } catch (RowkeepException e) {
      progress.checkCancelled();
      return new Attempt(0, e.problem(), null, "");
    }
    Problem problem =
        reply.isSuccess()
            ? null
            : new Problem(
                ErrorCode.HTTP_STATUS,
                "The receiver answered HTTP %d.".formatted(reply.status()),
                reply.status() / 100 == 3
                    ? "Give the address that it redirects to: webhooks follow no redirects."
                    : "Check the address, and that the receiver has the same secret.");
    return new Attempt(
        reply.status(), problem, reply.retryAfter().orElse(null), reply.body().text());
  }

  private static Progress limited(Progress progress) {
    long start = System.nanoTime();
    return new Progress() {
      @Override
      public void bytes(long done, long total) {
        checkCancelled();
      }

      @Override
      public void rows(long more) {
        progress.checkCancelled();
        if (System.nanoTime() - start > TIME_LIMIT.toNanos()) {
          throw new RowkeepException(
              ErrorCode.TIMED_OUT,
              "The receiver did not answer within %d seconds.".formatted(TIME_LIMIT.toSeconds()),
              "Have it answer first, and do its work afterwards.");
        }
      }
    };
  }

  private static byte[] keyOf(String secret) {
    byte[] key;
    try {
      key = Base64.getDecoder().decode(secret.strip().replaceFirst("^" + PREFIX, ""));
    } catch (IllegalArgumentException notBase64) {
      key = new byte[0];
    }
    if (key.length < LEAST_KEY_BYTES || key.length > MOST_KEY_BYTES) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A signing secret is whsec_ followed by 24 to 64 bytes in base64.",
          "Leave it out, and Rowkeep makes one.");
    }
    return key;
  }
}
