package dev.rowkeep.engine.base.http;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Waits;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * The five calls to the operator's S3-compatible bucket that Rowkeep needs. Its address comes from
 * the settings alone, so it passes no address guard, and opens none to sources.
 */
public final class S3Bucket implements AutoCloseable {
  private static final int ATTEMPTS = 4;
  private static final Duration FIRST_BACKOFF = Duration.ofMillis(200);
  private static final Set<Integer> TRANSIENT = Set.of(408, 429, 500, 502, 503, 504);
  private static final Pattern ERROR_CODE = Pattern.compile("<Code>([A-Za-z]{1,60})</Code>");
  private static final long ERROR_BYTES = 4096;

  private final Settings settings;
  private final String name;
  private final HttpUrl root;
  private final S3Signer signer;
  private @Nullable OkHttpClient client;

  /** Contacts nothing. */
  public S3Bucket(Settings settings, String name) {
    this.settings = settings;
    this.name = name;
    for (Option option : List.of(Option.S3_REGION, Option.S3_ACCESS_KEY, Option.S3_SECRET_KEY)) {
      if (!settings.text(option).matches(option == Option.S3_REGION ? "[\\w-]+" : "[ -~]+")) {
        throw invalid(option, "Set it to what the storage's provider gave you, on one line.");
      }
    }
    this.signer =
        new S3Signer(
            settings.text(Option.S3_REGION),
            settings.text(Option.S3_ACCESS_KEY),
            settings.text(Option.S3_SECRET_KEY));
    this.root = root(settings, name);
  }

  static HttpUrl root(Settings settings, String bucket) {
    String amazon = "s3.%s.amazonaws.com".formatted(settings.text(Option.S3_REGION));
    String endpoint = settings.text(Option.S3_ENDPOINT);
    // Amazon's certificate covers no bucket name with a dot.
    if (endpoint.isEmpty() && !bucket.contains(".")) {
      return HttpUrl.get("https://" + bucket + "." + amazon);
    }
    HttpUrl url = HttpUrl.parse(endpoint.isEmpty() ? "https://" + amazon : endpoint);
    if (url == null || !url.username().isEmpty() || url.query() != null) {
      throw invalid(Option.S3_ENDPOINT, "Write it as https://host or http://host:port.");
    }
    return url.newBuilder().addPathSegment(bucket).build();
  }

  public void put(String key, Path file) throws IOException {
    MessageDigest sha256 = S3Signer.digest("SHA-256");
    Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), sha256));
    Request request = to(key).put(RequestBody.create(file.toFile(), null)).build();
    requireSuccess(send(request, sha256.digest())).close();
  }

  public InputStream get(String key, long offset) throws NoSuchFileException {
    Request.Builder request = to(key);
    if (offset > 0) {
      request.header("Range", "bytes=" + offset + "-");
    }
    Response reply = object(request.build(), key);
    if (offset > 0 && reply.code() != 206) {
      reply.close();
      throw refusal("with the whole object when asked for a part");
    }
    return reply.body().byteStream();
  }

  public long size(String key) throws NoSuchFileException {
    try (Response reply = object(to(key).head().build(), key)) {
      return Long.parseLong(requireNonNull(reply.header("Content-Length", "0")));
    }
  }

  /** One page, as XML. The first page's token is empty. */
  public byte[] listObjects(String prefix, String token) {
    String query =
        (token.isEmpty() ? "" : "continuation-token=" + S3Signer.escape(token) + "&")
            + "list-type=2&prefix="
            + S3Signer.escape(prefix);
    return whole(asking(query).build(), new byte[0]);
  }

  /** Takes and gives XML. */
  public byte[] deleteObjects(String xml) {
    byte[] body = xml.getBytes(StandardCharsets.UTF_8);
    String md5 = Base64.getEncoder().encodeToString(S3Signer.digest("MD5").digest(body));
    return whole(
        asking("delete=").header("Content-MD5", md5).post(RequestBody.create(body)).build(), body);
  }

  /** {@code answer} is a code at most: the storage's own message may quote the signed request. */
  public RowkeepException refusal(String answer) {
    return new RowkeepException(
        ErrorCode.STORE,
        "The S3 storage at %s answered %s for the bucket %s.".formatted(root.host(), answer, name),
        "Check that the bucket exists, and that the ROWKEEP_S3_ settings may list, read, write and delete in it.");
  }

  @Override
  public synchronized void close() {
    if (client != null) {
      client.connectionPool().evictAll();
    }
  }

  private Request.Builder to(String key) {
    String path = S3Signer.escape(key).replace("%2F", "/");
    return new Request.Builder().url(root.newBuilder().addEncodedPathSegments(path).build());
  }

  private Request.Builder asking(String query) {
    return new Request.Builder().url(root.newBuilder().encodedQuery(query).build());
  }

  private Response object(Request request, String key) throws NoSuchFileException {
    Response reply = send(request, S3Signer.digest("SHA-256").digest());
    if (reply.code() == 404) {
      reply.close();
      throw new NoSuchFileException(key);
    }
    return requireSuccess(reply);
  }

  private byte[] whole(Request request, byte[] body) {
    try (Response reply = requireSuccess(send(request, S3Signer.digest("SHA-256").digest(body)))) {
      return reply.body().bytes();
    } catch (IOException e) {
      throw unreachable(e);
    }
  }

  private Response requireSuccess(Response reply) {
    if (reply.isSuccessful()) {
      return reply;
    }
    try (reply) {
      Matcher code = ERROR_CODE.matcher(reply.peekBody(ERROR_BYTES).string());
      throw refusal(reply.code() + (code.find() ? " " + code.group(1) : ""));
    } catch (IOException e) {
      throw unreachable(e);
    }
  }

  /** Each of the calls can be repeated without harm. */
  private Response send(Request request, byte[] bodySha256) {
    Duration backoff = FIRST_BACKOFF;
    for (int attempt = 1; ; attempt++) {
      // Added after signing, since proxies rewrite it.
      Request signed =
          signer
              .sign(request, bodySha256, Instant.now())
              .newBuilder()
              .header("Accept-Encoding", "identity")
              .build();
      try {
        Response reply = client().newCall(signed).execute();
        if (attempt == ATTEMPTS || !TRANSIENT.contains(reply.code())) {
          return reply;
        }
        reply.close();
      } catch (IOException e) {
        if (attempt == ATTEMPTS) {
          throw unreachable(e);
        }
      }
      Waits.pause(backoff, Progress.NONE);
      backoff = backoff.multipliedBy(3);
    }
  }

  private RowkeepException unreachable(IOException e) {
    return new RowkeepException(
        ErrorCode.STORE,
        "The S3 storage failed. " + FetchErrors.of(e, root, false, settings).problem().message(),
        "Check %s, and that the storage is running.".formatted(Option.S3_ENDPOINT.variable()));
  }

  private synchronized OkHttpClient client() {
    if (client == null) {
      client =
          new OkHttpClient.Builder()
              .proxy(Proxy.NO_PROXY)
              .followRedirects(false)
              .connectTimeout(settings.duration(Option.CONNECT_TIMEOUT))
              .readTimeout(settings.duration(Option.STALL_TIMEOUT))
              .writeTimeout(settings.duration(Option.STALL_TIMEOUT))
              .build();
    }
    return client;
  }

  /** Leaves out the value, which may be a secret. */
  private static RowkeepException invalid(Option option, String fix) {
    return new RowkeepException(
        ErrorCode.INVALID_SETTING,
        "%s names a bucket, but %s is missing or malformed."
            .formatted(Option.OUTPUTS.variable(), option.variable()),
        fix);
  }
}
