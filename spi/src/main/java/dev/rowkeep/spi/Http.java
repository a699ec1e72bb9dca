package dev.rowkeep.spi;

import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The product's one HTTP client. It refuses private addresses, follows redirects without leaking
 * credentials, retries transient faults and enforces time and size limits. A call ends soon after
 * its progress is cancelled or its thread is interrupted.
 */
public interface Http {
  /** The final reply, whatever its status, held in memory. */
  Reply send(Request request, Progress progress);

  /** Like {@link #send}, but a 2xx body is streamed to {@code target} and left out of the reply. */
  Reply download(Request request, Path target, Progress progress);

  /**
   * A socket for another protocol, to an address that HTTPS could reach. Its time-out is how long
   * an origin may stay silent.
   */
  default Socket connect(String host, int port) throws IOException {
    throw new UnsupportedOperationException("This client opens no sockets.");
  }

  /** Saves a download that came by another protocol, under the same limit of size. */
  default void save(InputStream content, long size, String host, Path target, Progress progress)
      throws IOException {
    throw new UnsupportedOperationException("This client saves only what it fetched.");
  }

  /** The files in an S3 bucket, reached through this client. It contacts nothing yet. */
  default FilePlace bucket(BucketAccess access, Progress progress) {
    throw new UnsupportedOperationException("This client reads no buckets.");
  }

  /**
   * Headers and body are sent only to the origin of {@code address}, never to another one that a
   * redirect names.
   *
   * @param repeatable whether sending it twice does no harm, so that it may be retried
   * @param followsRedirects if not, a redirect is the reply
   * @param isFinal picks the failures that come back at once, for a caller that retries by itself
   * @param patient whether a status that may pass is retried for half a minute, not for a second
   */
  record Request(
      String method,
      String address,
      Map<String, String> headers,
      Body body,
      boolean repeatable,
      boolean followsRedirects,
      Predicate<Reply> isFinal,
      boolean patient) {
    public Request(
        String method, String address, Map<String, String> headers, Body body, boolean repeatable) {
      this(method, address, headers, body, repeatable, true, reply -> false, false);
    }

    public static Request get(String address) {
      return new Request("GET", address, Map.of(), Body.NONE, true);
    }

    /** A POST that is sent at most once. */
    public static Request post(String address, String contentType, Body body) {
      return new Request("POST", address, Map.of("Content-Type", contentType), body, false);
    }

    public Request asRepeatable() {
      return new Request(method, address, headers, body, true, followsRedirects, isFinal, patient);
    }

    public Request withoutRedirects() {
      return new Request(method, address, headers, body, repeatable, false, isFinal, patient);
    }

    public Request finalWhen(Predicate<Reply> test) {
      return new Request(
          method, address, headers, body, repeatable, followsRedirects, test, patient);
    }

    public Request asPatient() {
      return new Request(
          method, address, headers, body, repeatable, followsRedirects, isFinal, true);
    }

    public Request at(String otherAddress) {
      return new Request(
          method, otherAddress, headers, body, repeatable, followsRedirects, isFinal, patient);
    }

    public Request withHeaders(Map<String, String> more) {
      Map<String, String> all = new LinkedHashMap<>(headers);
      all.putAll(more);
      return new Request(
          method, address, all, body, repeatable, followsRedirects, isFinal, patient);
    }

    /** The method only, so that logging one cannot leak a secret. */
    @Override
    public String toString() {
      return method + " request";
    }
  }

  /** {@code address} is the one that answered; header names are in lower case. */
  record Reply(int status, String address, Map<String, String> headers, Body body) {
    public boolean isSuccess() {
      return status / 100 == 2;
    }

    public Optional<String> header(String lowerCaseName) {
      return Optional.ofNullable(headers.get(lowerCaseName));
    }

    /** Retry-After holds seconds or a date; a date is measured against the origin's own clock. */
    public Optional<Duration> retryAfter() {
      String value = header("retry-after").orElse("").strip();
      if (value.matches("\\d{1,9}(\\.\\d+)?")) {
        return Optional.of(Duration.ofMillis((long) (Double.parseDouble(value) * 1000)));
      }
      Instant now = date("date").orElseGet(Instant::now);
      return date("retry-after").map(at -> Duration.between(now, at.isAfter(now) ? at : now));
    }

    public Optional<Instant> date(String name) {
      try {
        return header(name)
            .map(text -> DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
      } catch (DateTimeParseException e) {
        return Optional.empty();
      }
    }

    @Override
    public String toString() {
      return "HTTP " + status;
    }
  }

  /** The bytes of a request or reply. */
  final class Body {
    public static final Body NONE = new Body(new byte[0]);

    private final byte[] bytes;

    public Body(byte[] bytes) {
      this.bytes = bytes;
    }

    public static Body of(String text) {
      return new Body(text.getBytes(StandardCharsets.UTF_8));
    }

    public byte[] bytes() {
      return bytes;
    }

    public String text() {
      return new String(bytes, StandardCharsets.UTF_8);
    }
  }
}
