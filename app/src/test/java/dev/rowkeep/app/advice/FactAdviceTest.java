package dev.rowkeep.app.advice;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Advice without a model, on real databases. */
class FactAdviceTest {
  @TempDir Path folder;

  private static Map<String, String> lines(JsonNode advice) {
    return advice
        .path("streams")
        .valueStream()
        .collect(
            Collectors.toMap(
                each -> each.path("stream").asText(),
                each ->
                    Stream.of("tier", "mode", "cursor", "reason")
                        .map(field -> each.path(field).asText("-"))
                        .collect(joining(" | "))));
  }

  @Test
  void itReasonsFromSizesKeysIndexesAndTheGoalAndChangesNothing() throws SQLException {
    CliRunner cli = new CliRunner(folder);
    cli.ok("add", "shop", Shop.inSqlite(folder, 6), "--no-sync");
    String before = cli.ok("streams", "shop", "--json").out();

    JsonNode advice = cli.ok("advise", "shop", "--goal", "Monthly revenue", "--json").json();

    assertThat(advice.path("answeredBy").asText()).isEqualTo("facts");
    Map<String, String> lines = lines(advice);
    assertThat(lines.get("orders"))
        .startsWith("core | incremental-dedup | updated_at")
        .contains("60,000 rows", "is indexed");
    assertThat(lines.get("payments")).startsWith("core | incremental-dedup").contains("index it");
    assertThat(lines.get("people")).startsWith("useful | overwrite | - | 'orders' refers to it.");
    assertThat(lines.get("order_items")).startsWith("useful").contains("detail to 'orders'");
    assertThat(lines.get("page_events")).startsWith("optional | incremental | id");
    assertThat(lines.get("refunds")).startsWith("leave-off").contains("empty");
    assertThat(lines.get("order_logs")).startsWith("leave-off").contains("a log");
    assertThat(lines.get("jobs")).startsWith("leave-off").contains("queue");
    assertThat(lines.get("schema_migrations")).startsWith("leave-off").contains("migrations");
    assertThat(cli.ok("streams", "shop", "--json").out()).isEqualTo(before);

    lines =
        lines(cli.ok("advise", "shop", "--goal", "Order logs, but no payments", "--json").json());
    assertThat(lines.get("order_logs")).startsWith("core");
    assertThat(lines.get("payments")).startsWith("leave-off");

    assertThat(cli.ok("advise", "shop").out())
        .startsWith("CORE\n  orders  --mode incremental-dedup --cursor updated_at --key id\n")
        .contains("LEAVE OFF", "No model answered");
  }
}
