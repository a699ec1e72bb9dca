package dev.rowkeep.app.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.TestClient;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an admin over HTTP cannot make a source do. */
class RemoteLimitsTest {
  private static TestServer server;
  private static LoopbackOrigin origin;
  private static LoopbackOrigin elsewhere;

  @BeforeAll
  static void start(@TempDir Path folder) {
    server =
        TestServer.start(
            folder,
            Map.of("PRIVATE", "private-value", "ROWKEEP_VAR_KEY", "offered-value"),
            Clock.systemUTC());
    origin = new LoopbackOrigin();
    elsewhere = new LoopbackOrigin();
    origin.serve(Answer.csv("id\n1\n"));
    server.syncCsv("local", "id\n1\n");
  }

  @AfterAll
  static void stop() {
    server.close();
    origin.close();
    elsewhere.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "local.csv",
        "../local.csv",
        "file:///none/a.csv",
        "sqlite:a.db",
        "a.sqlite",
        "api.yaml",
        "jdbc:h2:./a",
        "singer:tap-none",
        "airbyte:source-none",
        "upload:../../local.csv",
        "ORIGIN?k=${PRIVATE}",
        "ORIGIN?k=${UNSET}",
        "ORIGIN?k=${ROWKEEP_TOKEN}"
      })
  void pathsProgramsAndVariablesAreRefused(String written) {
    String source = written.replace("ORIGIN", origin.url("a.csv"));
    add("refused", source, Map.of()).expect(403);
    edit("local", Map.of("source", source)).expect(403);
    server.api().post("/api/previews", Map.of("source", source)).expect(403);
  }

  @Test
  void aDescriptionCannotDisguiseAVariableOrAPath() {
    add("refused", origin.url("a.csv"), Map.of("description", "bearer: \"\\u0024{PRIVATE}\""))
        .expect(403);
    add("refused", origin.url("a.csv"), Map.of("description", "url: other.yaml")).expect(403);
  }

  @Test
  void howTheOperatorsFileIsParsedCanStillBeChanged() {
    assertThat(
            edit("local", Map.of("settings", Map.of("encoding", "windows-1252")))
                .expect(200)
                .text())
        .contains("windows-1252");
  }

  @Test
  void anOfferedVariableIsSent() {
    add("offered", origin.url("a.csv"), Map.of("bearer", "${ROWKEEP_VAR_KEY}")).expect(201);
    assertThat(lastAuthorization()).isEqualTo("Bearer offered-value");
  }

  @ParameterizedTest
  @CsvSource({"stored,stored-value,stored-value", "referenced,${PRIVATE},private-value"})
  void aKeptSecretStaysWithItsHost(String name, String written, String sent) {
    Connections.Addition addition =
        new Connections.Addition(
            name,
            new SourceConfig(origin.url("a.csv"), Map.of("bearer", written)),
            "manual",
            StreamEdit.NONE);
    server.engine().connections().add(addition, server.operator(), null);
    String shown =
        server.api().get("/api/connections/" + name).json().at("/settings/bearer").asText();
    assertThat(shown).isNotEqualTo(sent);

    String moved = elsewhere.url("a.csv");
    edit(name, Map.of("source", moved)).expect(403);
    edit(name, Map.of("source", moved, "settings", Map.of("bearer", shown))).expect(403);
    edit(name, Map.of("settings", Map.of("description", "url: " + moved))).expect(403);
    edit(name, Map.of("settings", Map.of("oauth-token-url", moved))).expect(403);

    edit(name, Map.of("source", origin.url("a.csv?v=2"), "settings", Map.of("bearer", shown)))
        .expect(200);
    server.api().post("/api/connections/" + name + "/sync?wait=true", "").expect(200);
    assertThat(lastAuthorization()).isEqualTo("Bearer " + sent);
    edit(name, Map.of("source", moved, "settings", Map.of("bearer", "the-callers-own")))
        .expect(200);
    assertThat(elsewhere.requests()).isEmpty();
  }

  @Test
  void aRefreshTokenFromAnOriginIsKeptAndNeverTakenForAReference() {
    try (LoopbackOrigin tokens = new LoopbackOrigin()) {
      tokens.serve(
          Answer.json("{\"access_token\": \"granted\", \"refresh_token\": \"${PRIVATE}\"}"));
      add(
              "rotated",
              origin.url("a.csv"),
              Map.of(
                  "oauth-token-url",
                  tokens.url("token"),
                  "oauth-client-id",
                  "me",
                  "oauth-refresh-token",
                  "first"))
          .expect(201);
      server.api().post("/api/connections/rotated/sync?wait=true", "").expect(200);
      assertThat(tokens.requests().stream().map(seen -> seen.form().get("refresh_token")))
          .containsExactly("first", "${PRIVATE}", "${PRIVATE}");
    }
  }

  /** The bucket is never read, so no credential is looked for. */
  @Test
  void theMachinesCredentialsAreForTheOperatorsOwnSource() {
    Map<String, String> own = Map.of("machine-credentials", "true", "endpoint", origin.url(""));
    add("refused", "s3://clips/a.csv", own).expect(403);
    server
        .api()
        .post("/api/previews", Map.of("source", "s3://clips/a.csv", "settings", own))
        .expect(403);

    Connections connections = server.engine().connections();
    server.syncCsv("bucket", "id\n1\n");
    connections.edit(
        "bucket",
        Connections.Edit.NONE
            .withAddress("s3://clips/a.csv")
            .withSettings(own)
            .withSchedule("manual"),
        server.operator());
    edit("bucket", Map.of("source", "s3://payroll/a.csv")).expect(403);
    edit("bucket", Map.of("settings", Map.of("endpoint", elsewhere.url("")))).expect(403);
    edit("bucket", Map.of("settings", Map.of("machine-credentials", ""))).expect(200);
    edit("bucket", Map.of("settings", Map.of("machine-credentials", "true"))).expect(403);
  }

  @ParameterizedTest
  @CsvSource({
    "sftp://ann@127.0.0.1:PORT/a.csv, host-key, SHA256:another",
    "postgresql://ann@127.0.0.1:PORT/shop, host-key, SHA256:another",
    "postgresql://ann@127.0.0.1:PORT/shop, ssh, ann@127.0.0.1:PORT"
  })
  void aStoredPasswordGoesToNoOtherSshServer(String source, String setting, String value) {
    String name = source.substring(0, 4) + setting;
    server.syncCsv(name, "id\n1\n");
    String port = String.valueOf(origin.port());
    Map<String, String> password = Map.of("password", "hush");
    edit(
            name,
            Map.of(
                "source", source.replace("PORT", port), "settings", password, "schedule", "manual"))
        .expect(200);
    edit(name, Map.of("settings", Map.of(setting, value.replace("PORT", port)))).expect(403);
  }

  private static String lastAuthorization() {
    return origin.requests().get(origin.requests().size() - 1).header("authorization");
  }

  private static TestClient.Response add(String name, String source, Map<String, String> settings) {
    return server
        .api()
        .post(
            "/api/connections?wait=true",
            Map.of("name", name, "source", source, "settings", settings, "schedule", "manual"));
  }

  private static TestClient.Response edit(String name, Map<String, Object> changes) {
    return server.api().send("PATCH", "/api/connections/" + name, changes);
  }
}
