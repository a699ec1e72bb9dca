package dev.rowkeep.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.manage.edit.TableSettings;
import dev.rowkeep.engine.manage.status.Statuses;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.PostgresServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables whose source is a query over other tables. */
class MadeTablesTest {
  private static final String PRICES =
      """
      sku,price,Since,photo
      A,"$1,299.00",31.01.2024,https://example.org/a.png
      B,$5.00,1.2.2024,https://example.org/b.png
      C,$5,15.03.2024,https://example.org/c.png
      D,#N/A,16.03.2024,https://example.org/d.png
      E,$7.50,17.03.2024,https://example.org/e.png
      """;
  private static final String OFFER =
      "sql:SELECT sku, price * 2 AS pair, stock FROM views.prices__data JOIN views.stock__data USING (sku) ORDER BY sku";

  @TempDir Path folder;
  private KeptEngine rowkeep;

  private void start(String store) {
    rowkeep =
        new KeptEngine(
            folder,
            store.equals("embedded")
                ? Map.of()
                : Map.of("ROWKEEP_STORE", PostgresServer.shared().newDatabase().address()));
    write("prices.csv", PRICES);
    write("stock.csv", "sku,stock\nA,1\nB,2\nC,3\nD,4\n");
    ok("add prices prices.csv --key sku");
    ok("add stock stock.csv --key sku");
  }

  @AfterEach
  void close() {
    rowkeep.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"embedded", "postgresql"})
  void aColumnThatIsPassedOnKeepsItsTypeSpellingAndKind(String store) {
    start(store);
    ok("column prices photo --type image");
    ok(
        "add offer --key sku",
        """
        sql:WITH p AS (SELECT * FROM views.prices__data)
        SELECT p.* RENAME (price AS Cost), price * 2 AS pair, sum(stock) OVER () AS total
        FROM views.stock__data s JOIN p USING (sku) ORDER BY sku DESC""");

    assertThat(ok("columns offer --json").json().findValuesAsText("type"))
        .containsExactly("text", "decimal", "date", "image", "decimal", "integer");
    assertThat(cells("offer", "Cost")).containsExactly("#N/A", "$5", "$5.00", "$1,299.00");
    assertThat(cells("offer", "Since")).endsWith("1.2.2024", "31.01.2024");
    assertThat(cells("offer", "pair")).endsWith("10.00", "2598.00");

    write("prices.csv", PRICES.replace("$5.00", "$6.00"));
    assertThat(ok("sync prices").err()).contains("offer: 1 updated");

    ok("edit offer --source", "sql:SELECT sku, price / 4 AS Cost FROM views.prices__data");
    ok("sync offer --accept");
    assertThat(cells("offer", "Cost")).contains("324.75");
  }

  @ParameterizedTest
  @ValueSource(strings = {"embedded", "postgresql"})
  void aDiamondFollowsEachKindOfChangeOnceAndInOrder(String store) {
    start(store);
    ok("add offer --key sku", OFFER);
    ok(
        "add both --key sku",
        "sql:SELECT sku, pair + price AS three FROM views.offer__data JOIN views.prices__data USING (sku) WHERE sku = 'B'");
    assertThat(status("both").get("schedule").asText()).isEqualTo("manual");

    write("prices.csv", PRICES.replace("$5.00", "$6.00"));
    ok("sync prices");
    assertThat(cells("both", "three")).containsExactly("18.00");
    assertThat(ok("runs both --json").json()).hasSize(2);

    ok("sync prices");
    assertThat(ok("runs offer --json").json()).hasSize(2);

    ok("undo prices");
    assertThat(cells("both", "three")).containsExactly("15.00");

    write("stock.csv", "sku,stock\n");
    assertThat(run("sync stock").exit()).isEqualTo(3);
    assertThat(status("offer").toString()).contains("out-of-date", "whose last sync is held");
    assertThat(status("both").toString()).contains("'offer/data', which is out of date");
    assertThat(run("approve stock").err()).contains("offer: Held");
    ok("discard offer");
    assertThat(status("offer").get("status").asText()).isEqualTo("out-of-date");
  }

  @Test
  void aMissedOrPausedSyncShowsAndIsMadeUp() {
    start("embedded");
    ok("add offer --key sku", OFFER);
    ok("pause offer");
    write("stock.csv", "sku,stock\nA,7\nB,2\nC,3\nD,4\n");
    ok("sync stock");
    assertThat(status("offer").toString()).contains("out-of-date", "because it is paused");
    assertThat(run("status offer --check").exit()).isEqualTo(3);
    ok("resume offer");
    assertThat(cells("offer", "stock")).startsWith("7");

    // As when a process dies after the input's commit.
    Engine engine = rowkeep.engine();
    write("stock.csv", "sku,stock\nA,8\nB,2\nC,3\nD,4\n");
    engine.scheduler().sync(new SyncRequest("stock", null, Set.of(), Map.of(), Progress.NONE));
    assertThat(status("offer").get("status").asText()).isEqualTo("out-of-date");

    engine.scheduler().start(Map.of());
    Eventually.until("it follows", () -> cells("offer", "stock").get(0).equals("8"));
  }

  @Test
  void aServerWaitsForTheRunThatIsChangingSeveralInputs() throws SQLException {
    start("embedded");
    sqlite("CREATE TABLE a (k INT PRIMARY KEY, n INT)", "INSERT INTO a VALUES (1, 1)");
    sqlite("CREATE TABLE b (k INT PRIMARY KEY, n INT)", "INSERT INTO b VALUES (1, 1)");
    ok("add db sqlite:d.db");
    ok(
        "add total --key k",
        "sql:SELECT k, a.n + b.n AS n FROM raw.db__a a JOIN raw.db__b b USING (k)");
    sqlite("UPDATE a SET n = 2", "UPDATE b SET n = 3");
    Engine engine = rowkeep.engine();
    engine.scheduler().start(Map.of());
    AtomicBoolean lingered = new AtomicBoolean();
    Progress lingersBetweenTables =
        new Progress() {
          @Override
          public void bytes(long done, long total) {}

          @Override
          public void rows(long more) {
            if (engine.statuses().of("total").status() == Statuses.State.OUT_OF_DATE
                && !lingered.getAndSet(true)) {
              Waits.pause(Duration.ofMillis(1100), Progress.NONE);
            }
          }
        };

    engine.scheduler().sync(new SyncRequest("db", null, Set.of(), Map.of(), lingersBetweenTables));

    Eventually.until("it follows", () -> cells("total", "n").equals(List.of("5")));
    assertThat(lingered).isTrue();
    assertThat(ok("runs total --json").json()).hasSize(2);
  }

  @Test
  void onlyAVolatileQueryRunsAgainOnTheSameInputs() {
    start("embedded");
    ok("add steady", "sql:SELECT sku FROM views.stock__data");
    ok("add dated --key sku", "sql:SELECT sku, current_timestamp AS seen FROM views.stock__data");
    rowkeep.engine().store().change(sql -> sql.run("UPDATE raw.stock__data SET sku = sku || '!'"));

    assertThat(ok("sync steady --json").stream().get("outcome").asText()).isEqualTo("unchanged");
    assertThat(ok("sync dated --json --accept").stream().get("new").asInt()).isEqualTo(4);
  }

  @Test
  void whatWouldBreakAQueryIsRefusedByName() {
    start("embedded");
    ok("view add cheap prices --column sku --column since");
    ok("add offer --key sku", OFFER);
    ok("add last", "sql:SELECT sku, since FROM views.offer__data JOIN views.cheap USING (sku)");

    assertThat(run("remove stock --yes").err()).contains("'offer' is made from it");
    assertThat(run("column prices price --rename cost").err()).contains("renamed", "'offer'");
    assertThat(run("column stock sku --hide").err()).contains("hidden", "'offer'");
    TableSettings.Update unticked =
        new TableSettings.Update(new SourceConfig("", Map.of()), List.of(), Map.of("price", false));
    assertThatThrownBy(
            () ->
                rowkeep
                    .engine()
                    .tableSettings()
                    .update("prices", "data", unticked, new Caller(folder, Map.of())))
        .hasMessageContainingAll("hidden", "'offer'");
    assertThat(run("view remove cheap").err()).contains("'last'");
    ok("column prices since --rename added");
    assertThat(run("edit offer --source", "sql:FROM views.last__data").err())
        .contains("offer → last → offer");
    assertThat(run("add bad", "sql:FROM raw.bad__data").err()).contains("bad → bad");
    assertThat(run("add bad", "sql:SELECT nope FROM views.cheap").err()).contains("nope");
    assertThat(run("add bad", "sql:FROM rowkeep.connections").err()).contains("cannot read");
    assertThat(run("add bad --engine spark", "sql:FROM views.cheap").err()).contains("Iceberg");
    assertThat(run("status bad").exit()).isNotZero();
    assertThat(
            ok(
                    "add twice --key sku",
                    "sql:SELECT a.sku, b.stock FROM views.cheap a, views.stock__data b")
                .err())
        .contains("A join repeats a row", "'A'");
  }

  @Test
  void aMissingColumnBlocksTheRendersThatItFeeds() {
    start("embedded");
    ok("add offer --key sku", OFFER);
    ok("add copy --key sku", "sql:FROM views.offer__data");
    write("tag.txt", "{{sku}} {{stock}}");
    write("name.txt", "{{sku}} {{pair}}");
    ok("template add tag copy --file tag.txt");
    ok("template add name copy --file name.txt");

    write("stock.csv", "sku\nA\nB\nC\nD\n");
    ok("sync stock");

    assertThat(status("copy").toString()).contains("input-column-missing");
    assertThat(run("render tag").err()).contains("cannot render", "no longer sends");
    ok("render name");

    write("stock.csv", "sku,stock\nA,1\nB,2\nC,3\nD,4\n");
    ok("sync stock");
    ok("render tag");
  }

  @Test
  void anErasureNamesTheTablesThatStillHoldTheData() {
    start("embedded");
    ok("add offer --key sku", OFFER);
    ok("add copy --key sku", "sql:FROM views.offer__data");
    write("stock.csv", "sku,stock\nA,1\nB,2\nC,3\n");
    ok("sync stock");

    assertThat(ok("purge stock --yes").err())
        .contains("rowkeep purge offer/data", "rowkeep purge copy/data");
    assertThat(ok("column prices photo --hash --yes").err()).doesNotContain("still holds");
    assertThat(ok("column prices price --exclude --yes").err())
        .contains("column offer/data pair --exclude", "column copy/data pair --exclude")
        .doesNotContain("stock --exclude");
    ok("column offer pair --exclude --yes");
    assertThat(status("offer").get("status").asText()).isEqualTo("failed");
  }

  @Test
  void aConfigurationFileIsAppliedInTheOrderOfItsInputs() {
    start("embedded");
    write("top.sql", "SELECT sku FROM views.stocked\n");
    write(
        "rowkeep.yaml",
        """
        connections:
          top: {source: "sql:@top.sql"}
          middle: {source: "sql:FROM views.more__data"}
          more: {source: stock.csv}
        views:
          stocked: {table: middle, where: ["stock > 3"]}
        """);

    ok("config apply rowkeep.yaml");
    assertThat(cells("top", "sku")).containsExactly("D");
    assertThat(ok("config export").out()).contains("sql:SELECT sku FROM views.stocked");
    assertThat(ok("config apply rowkeep.yaml").out()).contains("Nothing needs changing");

    write("top.sql", "SELECT sku, stock FROM views.stocked\n");
    ok("config apply rowkeep.yaml");
    assertThat(cells("top", "stock")).containsExactly("4");

    write(
        "rowkeep.yaml",
        "connections: {a: {source: 'sql:FROM raw.b__data'}, b: {source: 'sql:FROM raw.a__data'}}");
    assertThat(run("config apply rowkeep.yaml").err()).contains("a → b → a");
  }

  @Test
  void aRestoredTableIsUpToDateAndGoesOnFollowing() {
    start("embedded");
    ok("add offer --key sku", OFFER);
    ok("backup all.zip");
    rowkeep.close();
    rowkeep = new KeptEngine(folder, Map.of("ROWKEEP_HOME", folder.resolve("other").toString()));

    assertThat(ok("restore all.zip").err()).doesNotContain("offer:");
    assertThat(status("offer").get("status").asText()).isEqualTo("ok");
    write("stock.csv", "sku,stock\nA,7\nB,2\nC,3\nD,4\n");
    ok("sync stock");
    assertThat(cells("offer", "stock")).startsWith("7");
  }

  private List<String> cells(String table, String column) {
    return ok("rows " + table + " --as-text --json").json().findValuesAsText(column);
  }

  private JsonNode status(String connection) {
    return ok("status " + connection + " --json").json();
  }

  private CliRunner.Result run(String line, String... last) {
    return rowkeep.run(Stream.concat(Stream.of(line.split(" ")), Stream.of(last)).toList());
  }

  private CliRunner.Result ok(String line, String... last) {
    CliRunner.Result result = run(line, last);
    assertThat(result.exit()).as("%s%n%s%s", line, result.out(), result.err()).isZero();
    return result;
  }

  private void sqlite(String... statements) throws SQLException {
    try (var db = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("d.db"));
        var statement = db.createStatement()) {
      statement.executeUpdate(String.join(";", statements));
    }
  }

  private void write(String file, String text) {
    try {
      Files.writeString(folder.resolve(file), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
