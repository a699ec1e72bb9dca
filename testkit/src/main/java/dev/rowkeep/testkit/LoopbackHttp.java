package dev.rowkeep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Waits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * A plain client that reaches 127.0.0.1 and nothing else. It follows redirects and never retries.
 */
final class LoopbackHttp implements Http {
  static final LoopbackHttp SHARED = new LoopbackHttp();

  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private LoopbackHttp() {}

  @Override
  public Reply send(Request request, Progress progress) {
    URI address = URI.create(request.address());
    assertThat(address.getHost()).as("the host that a source asks for").isEqualTo("127.0.0.1");
    HttpRequest.Builder sent =
        HttpRequest.newBuilder(address)
            .header("User-Agent", "Rowkeep")
            .method(
                request.method(), HttpRequest.BodyPublishers.ofByteArray(request.body().bytes()));
    request.headers().forEach(sent::header);
    try {
      HttpResponse<byte[]> got = client.send(sent.build(), HttpResponse.BodyHandlers.ofByteArray());
      Map<String, String> headers = new HashMap<>();
      got.headers()
          .map()
          .forEach(
              (name, all) -> headers.put(name.toLowerCase(Locale.ROOT), String.join(", ", all)));
      String next = headers.get("location");
      return next != null && request.followsRedirects()
          ? send(Request.get(address.resolve(next).toString()), progress)
          : new Reply(got.statusCode(), request.address(), headers, new Body(got.body()));
    } catch (IOException e) {
      throw new RowkeepException(ErrorCode.CUT_SHORT, "The reply broke off.", "Sync again.", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Waits.interrupted();
    }
  }

  @Override
  public Reply download(Request request, Path target, Progress progress) {
    Reply reply = send(request, progress);
    if (!reply.isSuccess()) {
      return reply;
    }
    try {
      Files.write(target, reply.body().bytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Reply(reply.status(), reply.address(), reply.headers(), Body.NONE);
  }
}
