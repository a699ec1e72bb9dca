package dev.rowkeep.app.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.engine.manage.user.Role;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks that stand in front of every route. */
class GateTest {
  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path folder) {
    Map<String, String> settings =
        Map.of(
            "ROWKEEP_PUBLIC_URL", "https://data.example.test/",
            "ROWKEEP_TRUSTED_PROXIES", "127.0.0.0/8",
            "ROWKEEP_MAX_UPLOAD", "4KB",
            "ROWKEEP_QUERY_TIMEOUT", "1s");
    server = TestServer.start(folder, settings, Clock.systemUTC());
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:1,200",
    "[::1]:8080,200",
    "DATA.example.test,200",
    "other.example.test,403",
    "127.0.0.1.example.test,403"
  })
  void onlyItsOwnNamesAreAnswered(String host, int status) throws IOException {
    assertThat(raw("GET /api/health", "Host: " + host, "")).startsWith("HTTP/1.1 " + status);
  }

  @Test
  void anotherSiteCannotPostEvenTheSignInForm() {
    Map<String, String> form = Map.of("name", "admin", "password", TestServer.PASSWORD);
    server
        .anonymous()
        .with("Origin", "http://other.example.test")
        .postForm("/sign-in", form)
        .expect(403);
    server.anonymous().with("Sec-Fetch-Site", "same-site").postForm("/sign-in", form).expect(403);
    server.anonymous().with("Origin", server.url()).postForm("/sign-in", form).expect(303);
  }

  @ParameterizedTest
  @CsvSource({
    "/settings/users?a=1,/settings/users?a=1",
    "//other.example.test,/",
    "/\\other.example.test,/",
    "https://other.example.test,/"
  })
  void signingInLeadsOnlyToItsOwnPages(String next, String expected) {
    assertThat(
            server
                .signedIn(Role.VIEWER)
                .get("/sign-in?next=" + Responses.escape(next))
                .header("Location"))
        .isEqualTo(expected);
  }

  @Test
  void wrongPasswordsAreThrottledByTheAddressThatTheProxySaw() {
    Map<String, String> right = Map.of("name", "viewer", "password", TestServer.PASSWORD);
    for (int i = 0; i < 5; i++) {
      from("192.0.2." + i + ", 198.51.100.7")
          .postForm("/sign-in", Map.of("name", "viewer", "password", "wrong"))
          .expect(401);
    }
    from("198.51.100.7").postForm("/sign-in", right).expect(429);
    String cookie =
        from("198.51.100.8")
            .with("X-Forwarded-Proto", "https")
            .postForm("/sign-in", right)
            .expect(303)
            .header("Set-Cookie");
    assertThat(cookie).contains("Secure", "HttpOnly", "SameSite=Lax");
  }

  @Test
  void largeBodiesAreRefusedWithOrWithoutALength() throws IOException {
    String headers = "Host: localhost\r\nAuthorization: Bearer " + TestServer.TOKEN + "\r\n";
    assertThat(raw("POST /api/connections", headers + "Content-Length: 3000000", "x"))
        .startsWith("HTTP/1.1 413");
    assertThat(
            server
                .api()
                .upload("POST", "/api/uploads", "a.csv", "x".repeat(5000))
                .expect(413)
                .text())
        .contains("4KB");
    String part =
        "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a\"\r\n\r\n"
            + "x".repeat(5000)
            + "\r\n--b--\r\n";
    assertThat(
            raw(
                "POST /api/uploads",
                headers
                    + "Content-Type: multipart/form-data; boundary=b\r\nTransfer-Encoding: chunked",
                chunked(part)))
        .startsWith("HTTP/1.1 413");
    assertThat(
            raw(
                "POST /api/connections",
                headers + "Transfer-Encoding: chunked",
                chunked(" ".repeat((2 << 20) + 1))))
        .startsWith("HTTP/1.1 413");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"name\":\"a\"}|body.source is missing",
        "{\"name\":\"a\",\"source\":\"b\",\"key\":\"c\"}|has no field 'key'",
        "{\"name\":\"a\",\"source\":\"b\",\"streams\":{\"mode\":\"hunter2\"}}|body.streams.mode",
        "{\"name\":\"a\",\"source\":\"b\",\"settings\":{\"tab\":null}}|cannot be null",
        "{\"source\": hunter2|not the JSON",
        "[]|not the JSON",
        "null|cannot be null"
      })
  void aBadBodyIsExplainedWithoutRepeatingIt(String body, String explanation) {
    assertThat(server.api().post("/api/connections", body).expect(400).text())
        .contains(explanation)
        .doesNotContain("hunter2");
  }

  @Test
  void badParametersAndFormsAreTheCallersFault() {
    assertThat(server.api().post("/api/connections/shop/sync?dry_run=true", "").expect(400).text())
        .contains("dryRun");
    server.api().get("/api/connections?limit=0").expect(400);
    server
        .api()
        .send("POST", "/api/uploads", "multipart/form-data; boundary=b", new byte[] {1})
        .expect(400);
  }

  @Test
  void anEndlessQueryIsStopped() {
    assertThat(
            server
                .api()
                .post(
                    "/api/sql",
                    Map.of("query", "SELECT sum(hash(i)) FROM range(1000000000000) t(i)"))
                .expect(422)
                .text())
        .contains("timed-out");
  }

  private static TestClient from(String addresses) {
    return server.anonymous().with("X-Forwarded-For", addresses);
  }

  private static String chunked(String body) {
    return Integer.toHexString(body.length()) + "\r\n" + body + "\r\n0\r\n\r\n";
  }

  /** Java's own client will not send these headers. */
  private static String raw(String line, String headers, String body) throws IOException {
    try (Socket socket = new Socket("127.0.0.1", URI.create(server.url()).getPort())) {
      socket
          .getOutputStream()
          .write(
              (line + " HTTP/1.1\r\nConnection: close\r\n" + headers + "\r\n\r\n" + body)
                  .getBytes(StandardCharsets.UTF_8));
      return new String(socket.getInputStream().readNBytes(12), StandardCharsets.UTF_8);
    }
  }
}
