package dev.rowkeep.app.sources;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.testkit.Answer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A source that never stops meets the one limit of size, whatever its kind. */
@Timeout(60)
class ReadLimitTest extends WebSourceTest {
  private static final String LIMIT = "ROWKEEP_MAX_READ";

  @BeforeEach
  void lowerTheLimit() {
    cli.environment().put(LIMIT, "1MB");
  }

  @Test
  void anApi() {
    origin.answer(
        request ->
            Answer.json(
                "{\"data\": [{\"id\": %1$d, \"v\": \"%2$s\"}], \"next\": \"?at=%1$d\"}"
                    .formatted(origin.requests().size(), "x".repeat(50_000))));

    assertFailed(add(origin.url("a"), ""), ErrorCode.TOO_LARGE, LIMIT);
  }

  @Test
  void aConnector() {
    cli.write(
        "tap.sh",
        """
        case "$*" in
          *--about*) exit 2 ;;
          *--discover*) exec echo '{"streams": [{"stream": "s", "schema": {"properties": {"v": {}}}}]}' ;;
        esac
        exec yes '{"type": "RECORD", "stream": "s", "record": {"v": "again and again"}}'
        """);

    assertFailed(
        add("singer:sh '%s'".formatted(folder.resolve("tap.sh")), ""), ErrorCode.TOO_LARGE, LIMIT);
  }

  @Test
  void aQuery() throws SQLException {
    String file = "sqlite:" + folder.resolve("endless.db");
    try (Connection database = DriverManager.getConnection("jdbc:" + file);
        Statement statement = database.createStatement()) {
      statement.execute(
          "CREATE VIEW n AS WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c) SELECT i FROM c");
    }

    assertFailed(add(file, "--stream n"), ErrorCode.TOO_LARGE, LIMIT);
  }
}
