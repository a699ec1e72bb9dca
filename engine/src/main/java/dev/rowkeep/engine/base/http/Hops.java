package dev.rowkeep.engine.base.http;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import okhttp3.Cookie;
import okhttp3.Credentials;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/** Makes the request for each step of a fetch: the first one, and one for each redirect. */
final class Hops {
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Pattern HEADER_VALUE = Pattern.compile("[^\\x00-\\x08\\x0a-\\x1f\\x7f]*");
  private static final Headers ANONYMOUS = Headers.of("User-Agent", "Rowkeep");

  private Hops() {}

  static Request first(Http.Request request) {
    HttpUrl url = HttpUrl.parse(request.address());
    if (url == null) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The address is not a valid web address.",
          "Copy it again in full; it starts with https://.");
    }
    Headers.Builder headers = ANONYMOUS.newBuilder();
    if (!url.username().isEmpty() || !url.password().isEmpty()) {
      headers.set(
          "Authorization",
          Credentials.basic(url.username(), url.password(), StandardCharsets.UTF_8));
    }
    request.headers().forEach((name, value) -> set(headers, name, value));
    // OkHttp decompresses only when it chose the encoding itself.
    headers.removeAll("Accept-Encoding");
    boolean bodiless = request.method().equals("GET") || request.method().equals("HEAD");
    return new Request.Builder()
        .url(url)
        .headers(headers.build())
        .method(request.method(), bodiless ? null : body(request))
        .build();
  }

  private static void set(Headers.Builder headers, String name, String value) {
    // OkHttp's own complaint would quote the value, which may be a secret.
    if (!HEADER_NAME.matcher(name).matches() || !HEADER_VALUE.matcher(value).matches()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A header or token holds a line break or another character that HTTP does not allow.",
          "Give it again on one line, as 'Name: value' for a header.");
    }
    headers.removeAll(name).addUnsafeNonAscii(name, value);
  }

  private static RequestBody body(Http.Request request) {
    return new RequestBody() {
      @Override
      public @Nullable MediaType contentType() {
        return null;
      }

      @Override
      public long contentLength() {
        return request.body().bytes().length;
      }

      @Override
      public void writeTo(BufferedSink sink) throws IOException {
        sink.write(request.body().bytes());
      }

      /** Stops OkHttp's own silent retries too. */
      @Override
      public boolean isOneShot() {
        return !request.repeatable();
      }
    };
  }

  /** Share links let a visitor in by a cookie that one redirect sets for the next. */
  static Request withCookies(Request request, List<Cookie> setOnTheWay) {
    Map<String, String> latest = new LinkedHashMap<>();
    for (Cookie cookie : setOnTheWay) {
      if (cookie.matches(request.url())) {
        latest.put(cookie.name(), cookie.name() + "=" + cookie.value());
      }
    }
    return latest.isEmpty() || request.header("Cookie") != null
        ? request
        : request.newBuilder().header("Cookie", String.join("; ", latest.values())).build();
  }

  /** The request that this reply redirects to; null when the reply is final. */
  static @Nullable Request after(Request sent, Response reply) {
    String location = reply.header("Location");
    if (location == null || !REDIRECTS.contains(reply.code())) {
      return null;
    }
    HttpUrl from = sent.url();
    HttpUrl to = from.resolve(location);
    if (to == null) {
      throw FetchErrors.badRedirect(from, "to an address that is not a web address");
    }
    boolean sameOrigin =
        to.scheme().equals(from.scheme())
            && to.host().equals(from.host())
            && to.port() == from.port();
    Request.Builder next = sent.newBuilder().url(to);
    if (sent.body() != null && reply.code() < 307) {
      next.get().removeHeader("Content-Type");
    } else if (sent.body() != null && !sameOrigin) {
      throw FetchErrors.badRedirect(from, "to " + to.host() + ", which must not see the request");
    }
    return (sameOrigin ? next : next.headers(ANONYMOUS)).build();
  }
}
