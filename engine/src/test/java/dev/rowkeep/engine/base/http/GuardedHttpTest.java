package dev.rowkeep.engine.base.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Body;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Http.Request;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every name resolves to 127.0.0.1 and every port belongs to a server started here, so even a
 * broken guard could reach nothing else.
 */
class GuardedHttpTest {
  @TempDir Path home;
  private final LoopbackOrigin origin = new LoopbackOrigin();
  private final LoopbackOrigin other = new LoopbackOrigin();
  private final Map<Option, String> options =
      new HashMap<>(Map.of(Option.ALLOW_HOSTS, "127.0.0.1"));
  private Progress progress = Progress.NONE;

  @AfterEach
  void stop() {
    origin.close();
    other.close();
  }

  private Reply download(Request request) {
    options.put(Option.HOME, home.toString());
    Resolver loopbackOnly =
        host -> new InetAddress[] {InetAddress.getByAddress(new byte[] {127, 0, 0, 1})};
    try (GuardedHttp http = new GuardedHttp(Settings.load(options, Map.of()), loopbackOnly)) {
      return http.download(request, home.resolve("body"), progress);
    }
  }

  private Reply get() {
    return download(Request.get(origin.url("data.csv")));
  }

  private Problem failure(String address) {
    return catchThrowableOfType(RowkeepException.class, () -> download(Request.get(address)))
        .problem();
  }

  private Problem failure() {
    return failure(origin.url("data.csv?token=hush"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://127.0.0.1",
        "https://127.0.0.1",
        "https://127.1",
        "https://2130706433",
        "https://[::ffff:127.0.0.1]",
        "https://looks-public.test",
        "http://looks-public.test"
      })
  void loopbackIsRefusedHoweverItIsSpelled(String start) {
    options.put(Option.ALLOW_HOSTS, "elsewhere.test,127.0.0.1:" + other.port());

    Problem problem = failure(start + ":" + origin.port() + "/");

    assertThat(problem.code()).isEqualTo(ErrorCode.ADDRESS_REFUSED);
    assertThat(problem.fix()).contains("ROWKEEP_ALLOW_HOSTS");
    assertThat(origin.requests()).isEmpty();
  }

  @Test
  void aCookieThatARedirectSetsGoesBackToItsHostAlone() {
    origin.serve(
        Answer.redirect(302, "/guest").header("Set-Cookie", "FedAuth=hush; Path=/"),
        Answer.redirect(302, "http://files.test:" + other.port()));
    other.serve("a");

    assertThat(get().status()).isEqualTo(200);

    assertThat(origin.requests()).map(r -> r.header("cookie")).containsExactly("", "FedAuth=hush");
    assertThat(other.requests().get(0).header("cookie")).isEmpty();
  }

  @Test
  void anAllowedHostCannotRedirectToAForbiddenOne() {
    options.put(Option.ALLOW_HOSTS, "files.test");
    origin.serve(Answer.redirect(302, other.url("inner")));

    assertThat(failure("http://files.test:" + origin.port()).code())
        .isEqualTo(ErrorCode.ADDRESS_REFUSED);
    assertThat(origin.requests()).hasSize(1);
    assertThat(other.requests()).isEmpty();
  }

  @Test
  void aSystemProxyIsNotUsed() {
    origin.serve("a\n");
    Map<String, String> proxy =
        Map.of("http.proxyHost", "127.0.0.1", "http.proxyPort", "" + other.port());
    proxy.forEach(System::setProperty);
    try {
      assertThat(download(Request.get("http://files.test:" + origin.port())).status())
          .isEqualTo(200);
    } finally {
      proxy.keySet().forEach(System::clearProperty);
    }
    assertThat(other.requests()).isEmpty();
  }

  @Test
  void credentialsFollowARedirectOnlyWithinTheirOrigin() {
    origin.serve(Answer.redirect(301, "/moved"), Answer.redirect(307, other.url("signed/*@x")));
    other.serve("a\n1\n");

    download(
        Request.get(origin.url("").replace("//", "//ann:pw@")).withHeaders(Map.of("X-Key", "k")));

    assertThat(origin.requests().get(1).headers())
        .containsEntry("x-key", "k")
        .containsEntry("authorization", "Basic YW5uOnB3");
    assertThat(other.requests().get(0).headers()).doesNotContainKeys("x-key", "authorization");
    assertThat(home.resolve("body")).hasContent("a\n1\n");
  }

  @Test
  void aPostedBodyNeverGoesToAnotherOrigin() {
    origin.serve(Answer.redirect(307, other.url("")));

    assertThatThrownBy(
            () -> download(Request.post(origin.url(""), "text/plain", Body.of("secret"))))
        .hasMessageContaining("redirected");
    assertThat(other.requests()).isEmpty();
  }

  @Test
  void aRedirectLoopEnds() {
    origin.serve(Answer.redirect(302, "/again"));
    assertThat(failure().message()).contains("more than 10 times");
  }

  @Test
  void transientFaultsAreRetriedAndLeaveNothingBehind() {
    origin.serve(
        Answer.status(503), Answer.csv("a\nlonger than the next\n").cut(2), Answer.csv("a\n1\n"));

    assertThat(get().status()).isEqualTo(200);
    assertThat(home.resolve("body")).hasContent("a\n1\n");
  }

  @Test
  void otherStatusesAreNotRetried() {
    origin.serve(Answer.json("{}").withStatus(403));

    assertThat(get().body().text()).isEqualTo("{}");
    assertThat(origin.requests()).hasSize(1);
  }

  @Test
  void aPostIsRetriedOnlyWhenThatIsSafe() {
    Request post = Request.post(origin.url(""), "text/plain", Body.of("x"));
    origin.serve(
        Answer.status(503).header("Retry-After", "0"), Answer.status(502), Answer.csv("a"));

    assertThat(download(post).status()).isEqualTo(503);
    assertThat(download(post.asRepeatable()).status()).isEqualTo(200);
    assertThat(origin.requests())
        .hasSize(3)
        .allMatch(seen -> seen.header("content-type").equals("text/plain"));
  }

  @Test
  void retryAfterIsObeyedUnlessItIsTooLong() {
    origin.serve(
        Answer.status(429).header("Retry-After", "1"),
        Answer.status(429).header("Retry-After", "Fri, 1 Jan 2100 00:00:00 GMT"));
    long start = System.nanoTime();

    assertThat(get().status()).isEqualTo(429);
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    assertThat(origin.requests()).hasSize(2);
  }

  @Test
  void aChunkedReplyThatIsCutShortFails() {
    origin.serve(Answer.csv("a\n1\n2\n").chunked().cut(2));

    Problem problem = failure();

    assertThat(problem.code()).isEqualTo(ErrorCode.CUT_SHORT);
    assertThat(problem.toString()).doesNotContain("hush");
  }

  @Test
  void theSizeLimitCountsDecompressedBytes() throws IOException {
    options.put(Option.MAX_DOWNLOAD, "100KB");
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(new byte[1 << 20]);
    }
    origin.serve(Answer.of(packed.toByteArray(), "text/csv").header("Content-Encoding", "gzip"));

    assertThat(failure().code()).isEqualTo(ErrorCode.TOO_LARGE);
  }

  @ParameterizedTest
  @EnumSource(names = {"STALL_TIMEOUT", "TOTAL_TIMEOUT"})
  void aTimeOutNamesItsSetting(Option limit) {
    options.put(limit, "300ms");
    origin.serve(Answer.csv("a\n1\n").stall());

    Problem problem = failure();

    assertThat(problem.code()).isEqualTo(ErrorCode.TIMED_OUT);
    assertThat(problem.fix()).contains(limit.variable());
  }

  @Test
  void cancellingEndsAStalledDownload() {
    origin.serve(Answer.csv("a\n1\n").stall());
    progress =
        new Progress() {
          @Override
          public void bytes(long done, long total) {}

          @Override
          public void rows(long more) {
            if (!origin.requests().isEmpty()) {
              throw new RowkeepException(ErrorCode.CANCELLED, "Cancelled.", "");
            }
          }
        };

    assertThat(failure().code()).isEqualTo(ErrorCode.CANCELLED);
  }

  @Test
  void soDoesAnInterrupt() {
    Thread caller = Thread.currentThread();
    origin.answer(
        request -> {
          caller.interrupt();
          return Answer.csv("a\n1\n").stall();
        });

    ErrorCode code = failure().code();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(code).isEqualTo(ErrorCode.CANCELLED);
  }

  @Test
  void aBadHeaderIsRefusedWithoutBeingQuoted() {
    assertThatThrownBy(
            () ->
                download(Request.get(origin.url("")).withHeaders(Map.of("X-Key", "hush\r\nX: y"))))
        .isInstanceOf(RowkeepException.class)
        .hasMessageNotContaining("hush");
  }
}
