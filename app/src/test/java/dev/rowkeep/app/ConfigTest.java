package dev.rowkeep.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigTest {
  private static final String SECRET = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw";

  @TempDir Path folder;
  private CliRunner cli;

  @BeforeEach
  void start() {
    cli = new CliRunner(folder);
    cli.write(
        "shop.csv",
        "007,no,price,added,cost\na,x,\"1,500\",01/02/2024,3\nb,y,\"2,250\",03/04/2024,4\n");
  }

  @Test
  void anExportRebuildsTheSameTablesElsewhereAndThenChangesNothing(@TempDir Path elsewhere) {
    cli.ok(
        "add",
        "shop",
        "shop.csv",
        "--key",
        "007",
        "--every",
        "*/5 9 * * 1-5 Europe/Berlin",
        "--guard",
        "off");
    cli.ok("column", "shop", "price", "--rename", "Price: net", "--decimal-mark", "comma");
    cli.ok("column", "shop", "added", "--date-order", "dmy");
    cli.ok("column", "shop", "no", "--after", "added");
    cli.ok("column", "shop", "cost", "--type", "text");
    String yaml = cli.ok("config", "export").out();

    CliRunner other = new CliRunner(elsewhere);
    other.write("c.yaml", yaml);
    assertThat(other.ok("config", "apply", "c.yaml", "--dry-run").out())
        .contains("Add the connection shop");
    assertThat(other.ok("status", "--json").json()).isEmpty();
    other.ok("config", "apply", "c.yaml");
    assertThat(other.ok("rows", "shop", "--format", "json").out())
        .contains("2024-02-01")
        .isEqualTo(cli.ok("rows", "shop", "--format", "json").out());
    assertThat(other.ok("config", "export").out()).isEqualTo(yaml);
    assertThat(changes(other, yaml)).isEmpty();
    assertThat(changes(cli, yaml)).isEmpty();
  }

  @Test
  void anExportHasOnlyChoicesAndOutlivesTheOtherColumns(@TempDir Path elsewhere) {
    cli.write("shop.csv", "k,price,day,,n,n,due\n1,2.50,31/01/2024,x,1,2,13/01/2024\n");
    cli.ok("add", "shop", "shop.csv");
    assertThat(cli.ok("config", "export").out()).doesNotContain("columns:", "order:");
    cli.ok("column", "shop", "due", "--date-order", "dmy");
    cli.ok("column", "shop", "k", "--after", "due");
    cli.ok("sync", "shop", "--force");
    String yaml = cli.ok("config", "export").out();
    assertThat(yaml).containsOnlyOnce("date-order: dmy").doesNotContain("decimal-mark", "name:");

    cli.write("shop.csv", "k,due\n1,01/02/2024\n");
    CliRunner other = new CliRunner(elsewhere);
    other.write("c.yaml", yaml);
    other.ok("config", "apply", "c.yaml");
    assertThat(other.ok("rows", "shop", "--format", "csv").out())
        .isEqualToNormalizingNewlines("due,k\n2024-02-01,1\n");
    assertThat(changes(other, yaml.replace("due:", "gone:"))).isEmpty();
  }

  @Test
  void aFileTypedByHandChoosesStreamsAndLeavesTheRestAlone() {
    TestDatabase database = PostgresServer.shared().newDatabase();
    database.run(
        "CREATE TABLE a (id int PRIMARY KEY, at timestamp); CREATE TABLE b (id int); CREATE TABLE c (id int)");
    cli.environment().put("CRM", database.address());
    cli.ok("add", "other", "shop.csv");
    String yaml =
        """
        \uFEFFconnections:
          shop:
            source: shop.csv
            streams:
              data: {key: 007, columns: {no: {visible: false}}}
          crm:
            source: ${CRM}
            every: 60m
            streams:
              a: {mode: incremental-dedup, cursor: at}
              b:
        """
            .replace("\n", "\r\n");
    assertThat(changes(cli, yaml)).hasSize(3);
    assertThat(cli.ok("rows", "shop", "--format", "csv").out()).contains("007,price,");
    assertThat(cli.ok("sync", "crm", "--json").json().findValuesAsText("stream"))
        .containsExactly("a", "b");
    assertThat(cli.ok("config", "apply", "c.yaml").out())
        .contains("Nothing needs changing", "connections.other");

    assertThat(changes(cli, yaml.replace("b:", "c:").replace("60m", "7d")))
        .containsExactly(
            "Change the streams of crm: 'b' and 'c'", "Change the schedule of crm from 1h to 7d");
    assertThat(cli.ok("sync", "crm", "--json").json().findValuesAsText("stream"))
        .containsExactly("a", "c");
  }

  @Test
  void secretsLeaveOnlyAsReferencesAndStayStoredWhileThoseAreUnset() {
    try (LoopbackOrigin origin = new LoopbackOrigin()) {
      origin.serve("id,v\n1,a\n");
      cli.ok(
          "add", "web", origin.url("d.csv?token=hunter2hunter2"), "--header", "X-Key: opensesame");
      cli.ok("alerts", "add", "ops", "--webhook", origin.url("private-hook"), "--secret", SECRET);
      String yaml = cli.ok("config", "export").out();
      assertThat(yaml)
          .contains("token=${WEB_SECRET}", "${WEB_HEADER}", "${ALERT_OPS_URL}")
          .doesNotContain("hunter2", "opensesame", "private-hook", "whsec_");

      assertThat(changes(cli, yaml)).isEmpty();
      cli.environment().put("WEB_SECRET", "rotated");
      cli.environment().put("ALERT_OPS_URL", origin.url("moved"));
      cli.environment().put("ALERT_OPS_SECRET", SECRET);
      assertThat(changes(cli, yaml))
          .containsExactly("Change the alert channel ops", "Change the source of web");
      assertThat(changes(cli, yaml)).isEmpty();
      cli.ok("sync", "web");
      LoopbackOrigin.Seen last = origin.requests().get(origin.requests().size() - 1);
      assertThat(List.of(last.parameter("token"), last.header("x-key")))
          .containsExactly("rotated", "opensesame");
    }
  }

  @Test
  void viewsPagesAndPoliciesTravelWithoutTheirSecrets(@TempDir Path elsewhere) {
    cli.ok("add", "shop", "shop.csv", "--key", "007");
    cli.ok("policy", "shop", "--keep-days", "30", "--webhook", "https://example.com/hunter2");
    cli.ok(
        "view", "add", "dear", "shop", "--where", "cost > 3", "--label", "no=Code", "--sort=-no");
    cli.ok("view", "edit", "dear", "--type", "cost=text", "--describe", "cost=Each", "--orphans");
    cli.ok("publish", "shop", "--as", "list", "--column", "no", "--unguessable", "--no-download");
    String views = cli.ok("view", "list", "--json").out();
    String yaml = cli.ok("config", "export").out();

    assertThat(yaml).doesNotContain("hunter2", "whsec_").doesNotContainPattern("list-[0-9a-f]{32}");
    assertThat(changes(cli, yaml)).isEmpty();

    CliRunner other = new CliRunner(elsewhere);
    other.environment().put("TABLE_SHOP_DATA_URL", "https://example.com/other");
    other.environment().put("TABLE_SHOP_DATA_SECRET", SECRET);
    assertThat(changes(other, yaml)).contains("Add the view list, and publish it as list");
    assertThat(other.ok("view", "list", "--json").out().replaceAll("[0-9a-f]{32}", ""))
        .isEqualTo(views.replaceAll("[0-9a-f]{32}", ""));
    assertThat(other.ok("policy", "shop").out()).contains("30 days", "example.com");
    assertThat(other.ok("config", "export").out()).isEqualTo(yaml);
    assertThat(changes(other, yaml)).isEmpty();

    String typed =
        """
        policies:
          shop: {keep-days: 7, approve-all: true}
        views:
          dear: {table: shop, where: []}
          list: {table: shop, page: {as: list, title: All of it}}
        """;
    assertThat(changes(cli, typed))
        .containsExactly(
            "Keep the history of shop for 7 days, and delete what is older",
            "Hold every sync of shop for approval",
            "Change the view dear",
            "Change the view list, and publish it as list");
    assertThat(cli.ok("config", "apply", "c.yaml").out())
        .contains("Nothing needs changing")
        .doesNotContain("policies");
    assertThat(cli.ok("sql", "SELECT count(*) FROM views.dear", "--format", "csv").out())
        .contains("2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "b: {source: 'https://example.com/?token=hunter2'}|by reference only",
        "b: {source: 'https://example.com/', settings: {header: 'X-Key: hunter2'}}|by reference only",
        "b: {source: shop.csv, evry: 1h}|no field evry",
        "b: {source: shop.csv, streams: {data: {mode: hunter2}}}|streams.data.mode",
        "b: {source: shop.csv, every: 5s}|not a schedule",
        "b: {source: [hunter2|not valid YAML",
        "a: {source: shop.csv}|repeats 'a'",
        "b/c: {source: shop.csv}|name is up to",
        "b:|no fields"
      })
  void aFaultAnywhereChangesNothingAndQuotesNoValue(String line, String message) {
    cli.write("c.yaml", "connections:\n  a: {source: shop.csv}\n  " + line + "\n");
    CliRunner.Result result = cli.run("config", "apply", "c.yaml");
    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains(message).doesNotContain("hunter2");
    assertThat(cli.ok("status", "--json").json()).isEmpty();
  }

  private static List<String> changes(CliRunner runner, String yaml) {
    runner.write("c.yaml", yaml);
    return runner
        .ok("config", "apply", "c.yaml", "--json")
        .json()
        .get("changes")
        .valueStream()
        .map(change -> change.asText())
        .toList();
  }
}
