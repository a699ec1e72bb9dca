package dev.rowkeep.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.app.CliRunner;
import dev.rowkeep.app.Served;
import dev.rowkeep.app.TestServer;
import dev.rowkeep.app.forward.CommandServer;
import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A query that would take a quarter of an hour ends when its client leaves. */
class LeavingClientsTest {
  private static final String SLOW = "SELECT sleep_ms(900000)";

  @TempDir Path folder;

  @Test
  void overHttpAndFromAForwardedCommand() throws Exception {
    try (TestServer server =
            TestServer.start(folder, Map.of("ROWKEEP_QUERY_TIMEOUT", "15m"), Clock.systemUTC());
        CommandServer commands =
            new Cli(BuiltInConnectors.all(), Clock.systemUTC())
                .takeCommands(server.engine(), Map.of())) {
      URI address = URI.create(server.url());
      try (Socket socket = new Socket(address.getHost(), address.getPort())) {
        post(socket, address, "{\"query\": \"" + SLOW + "\"}");
        Eventually.until("the query runs", LeavingClientsTest::isAnswering);
      }
      Eventually.until("the query has ended", () -> !isAnswering());

      Thread typed = new Thread(() -> new CliRunner(folder).run("sql", SLOW));
      typed.start();
      Eventually.until("the query runs", LeavingClientsTest::isAnswering);
      assertThat(server.syncCsv("t", "id\n1\n").streams().get(0).rows()).isEqualTo(1);
      server.anonymous().get("/api/health").expect(200);
      // That closes its socket, as the end of its process would.
      typed.interrupt();
      Eventually.until("the query has ended", () -> !isAnswering());
    }
  }

  @Test
  void inPostgresWhenItsCommandIsKilled() throws Exception {
    TestDatabase store = PostgresServer.shared().newDatabase();
    Map<String, String> environment =
        Map.of("ROWKEEP_HOME", folder.resolve("home").toString(), "ROWKEEP_STORE", store.address());
    Process typed = Served.command(environment, folder, "sql", "SELECT pg_sleep(900)").start();
    try {
      Eventually.until("the query runs", () -> isSleeping(store));
    } finally {
      typed.destroyForcibly();
    }
    Eventually.until("the query has ended", () -> !isSleeping(store));
  }

  private static void post(Socket socket, URI address, String body) throws IOException {
    String request =
        String.join(
            "\r\n",
            "POST /api/sql HTTP/1.1",
            "Host: " + address.getAuthority(),
            "Authorization: Bearer " + TestServer.TOKEN,
            "Content-Type: application/json",
            "Content-Length: " + body.length(),
            "",
            body);
    socket.getOutputStream().write(request.getBytes(UTF_8));
  }

  private static boolean isAnswering() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Stream::of)
        .anyMatch(frame -> frame.getMethodName().matches("answerInDuckDb|workOut"));
  }

  private static boolean isSleeping(TestDatabase store) {
    String sleepers =
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";
    try (Connection connection = store.connect();
        ResultSet found = connection.createStatement().executeQuery(sleepers)) {
      return found.next();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
