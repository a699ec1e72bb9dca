package dev.rowkeep.app.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.CliRunner;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.testkit.Answer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SignInTest extends WebSourceTest {
  private static final String SECRET = "hush-hush-9431";

  private String oauth() {
    return "--paging none --oauth-token-url "
        + origin.url("token")
        + " --oauth-client-id me --oauth-client-secret "
        + SECRET;
  }

  @Test
  void aRefusedAccessTokenIsRenewedAndTheClientMayNeedBasicAuth() {
    AtomicInteger issued = new AtomicInteger();
    String basic =
        "Basic "
            + Base64.getEncoder().encodeToString(("me:" + SECRET).getBytes(StandardCharsets.UTF_8));
    origin.answer(
        request -> {
          String given = request.header("authorization");
          if (given.equals(basic)) {
            return Answer.json("{\"access_token\": \"token" + issued.incrementAndGet() + "\"}");
          }
          return given.equals("Bearer token2") ? Answer.json("[{\"id\": 1}]") : Answer.status(401);
        });

    assertRows(add(origin.url("a"), oauth()), 1);
  }

  @Test
  void aRotatedRefreshTokenIsKeptEvenIfTheSyncFails() {
    AtomicInteger turn = new AtomicInteger();
    origin.answer(
        request -> {
          if (!request.path().equals("/token")) {
            return turn.get() == 2 ? Answer.status(404) : Answer.json("[{\"id\": 1}]");
          }
          return ("refresh" + turn.get()).equals(request.form().get("refresh_token"))
              ? Answer.json(
                  "{\"access_token\": \"access\", \"refresh_token\": \"refresh"
                      + turn.incrementAndGet()
                      + "\"}")
              : Answer.json("{\"error\": \"invalid_grant\"}").withStatus(400);
        });

    assertRows(add(origin.url("a"), oauth() + " --oauth-refresh-token refresh0"), 1);
    assertFailed(sync(), ErrorCode.HTTP_STATUS, "404");
    assertRows(sync(), 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@ADDRESS",
        "a.json?token=%s",
        "a.json --bearer %s",
        "a.json --basic ann:%s",
        "a.json --header X-Key:%s",
        "a.json --query-secret k=%s",
        "a.json --query api_key=%s",
        "a.json --body {\"password\":\"%s\"}",
        "a.json --bearer ${HELD}",
        "@YAML",
        "@OAUTH"
      })
  void aSecretReachesTheOriginAndNothingElse(String form) throws IOException {
    cli.environment().put("HELD", SECRET);
    cli.write("api.yaml", "url: " + origin.url("a") + "\nquery:\n  api_key: " + SECRET);
    String[] source =
        switch (form) {
          case "@ADDRESS" ->
              new String[] {origin.url("a.json").replace("//", "//ann:" + SECRET + "@"), ""};
          case "@YAML" -> new String[] {"api.yaml", ""};
          case "@OAUTH" -> new String[] {origin.url("a"), oauth()};
          default -> (origin.url(form.formatted(SECRET)) + " ").split(" ", 2);
        };
    String encoded =
        Base64.getEncoder().encodeToString(("ann:" + SECRET).getBytes(StandardCharsets.UTF_8));
    origin.serve(Answer.json("{\"access_token\": \"access\", \"data\": [{\"id\": 1}]}"));
    List<CliRunner.Result> results = new ArrayList<>(List.of(run(source[0], source[1])));
    assertRows(results.get(0).stream(), 1);
    assertThat(origin.requests().toString()).containsAnyOf(SECRET, encoded);

    origin.serve(Answer.json("{\"message\": \"Refused " + SECRET + " from you\"}").withStatus(400));
    for (String command :
        List.of(
            "sync t",
            "sync t --json",
            "status",
            "status t --json",
            "runs t",
            "runs t --json",
            "streams t",
            "edit t --every 2h --json")) {
      results.add(cli.run(command.split(" ")));
    }

    assertThat(results.get(2).out()).contains("Refused ***");
    assertThat(results)
        .allSatisfy(
            result -> assertThat(result.out() + result.err()).doesNotContain(SECRET, encoded));
    try (Stream<Path> files = Files.walk(cli.home())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1).contains(SECRET))
            .as(file.toString())
            .isFalse();
      }
    }
  }
}
