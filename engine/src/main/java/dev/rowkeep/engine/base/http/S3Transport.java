package dev.rowkeep.engine.base.http;

import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;

/** Carries the AWS SDK's requests on the product's one HTTP client, and so through its guard. */
final class S3Transport implements SdkHttpClient {
  private static final Set<String> WITH_BODY = Set.of("PUT", "POST");

  private final Clients clients;
  private final Settings settings;
  private volatile @Nullable Call latest;

  S3Transport(Clients clients, Settings settings) {
    this.clients = clients;
    this.settings = settings;
  }

  @Override
  public ExecutableHttpRequest prepareRequest(HttpExecuteRequest given) {
    return new ExecutableHttpRequest() {
      @Override
      public HttpExecuteResponse call() throws IOException {
        return send(translate(given));
      }

      @Override
      public void abort() {
        breakOff();
      }
    };
  }

  /** Ends the request that was sent last. */
  void breakOff() {
    Call call = latest;
    if (call != null) {
      call.cancel();
    }
  }

  private HttpExecuteResponse send(Request request) throws IOException {
    try {
      Call call = clients.newCall(request);
      latest = call;
      Response reply = call.execute();
      return HttpExecuteResponse.builder()
          .response(
              SdkHttpResponse.builder()
                  .statusCode(reply.code())
                  .headers(reply.headers().toMultimap())
                  .build())
          .responseBody(AbortableInputStream.create(reply.body().byteStream(), call::cancel))
          .build();
    } catch (IOException e) {
      RowkeepException failure = FetchErrors.of(e, request.url(), false, settings);
      // The SDK tries again after an IOException, and after no other.
      if (failure.problem().code() == ErrorCode.UNREACHABLE) {
        throw new IOException(failure);
      }
      throw failure;
    }
  }

  private static Request translate(HttpExecuteRequest given) {
    SdkHttpRequest http = given.httpRequest();
    Request.Builder request = new Request.Builder().url(HttpUrl.get(http.getUri().toString()));
    http.forEachHeader((name, values) -> request.header(name, String.join(",", values)));
    // An object's bytes must arrive as they are stored.
    request.header("Accept-Encoding", "identity");
    // Some proxies never answer this, and OkHttp would wait.
    request.removeHeader("Expect");
    String method = http.method().name();
    return request.method(method, WITH_BODY.contains(method) ? body(given) : null).build();
  }

  private static RequestBody body(HttpExecuteRequest given) {
    List<String> length = given.httpRequest().matchingHeaders("Content-Length");
    return new RequestBody() {
      @Override
      public @Nullable MediaType contentType() {
        return null;
      }

      @Override
      public long contentLength() {
        return length.isEmpty() ? 0 : Long.parseLong(length.get(0));
      }

      @Override
      public void writeTo(BufferedSink sink) throws IOException {
        ContentStreamProvider content =
            given.contentStreamProvider().orElse(InputStream::nullInputStream);
        content.newStream().transferTo(sink.outputStream());
      }
    };
  }

  @Override
  public void close() {}
}
