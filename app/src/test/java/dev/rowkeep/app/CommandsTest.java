package dev.rowkeep.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.PostgresServer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands, as a person or a script meets them. */
class CommandsTest {
  @TempDir Path folder;

  private CliRunner cli;

  @BeforeEach
  void writeAFile() {
    cli = new CliRunner(folder);
    cli.write("p.csv", "sku,Price ,day,note\nA,4.50,2024-02-29,=1+1\nB,-7,,\"two\nlines\"\n");
  }

  @Test
  void optionsMayComeBeforeTheCommandAndNamesMayLookLikeCommands() {
    cli.write("rows", "id\n1\n");

    cli.ok("--home", "view", "add", "status", "rows", "--key", "id");

    assertThat(cli.ok("--home=view", "sync", "status").out()).contains("Nothing has changed");
    assertThat(cli.ok("status", "--home", "view", "--json").json()).hasSize(1);
  }

  @Test
  void addSyncsAndRepeatingItOnlySyncs() {
    assertThat(cli.ok("add", "shop", "p.csv", "--key", "sku").out())
        .isEqualTo("shop: 2 new; the table has 2 rows.\n");
    assertThat(cli.ok("add", "shop", "p.csv", "--key", "sku").out())
        .isEqualTo("shop: Nothing has changed (2 rows).\n");
    CliRunner.Result other = cli.run("add", "shop", "p.csv", "--key", "note");
    assertThat(other.exit()).isEqualTo(1);
    assertThat(other.err()).contains("Edit that connection", "rowkeep sync shop");
    assertThat(cli.ok("status").out()).contains("shop", "file", "ok", "just now");
    assertThat(cli.ok("status", "shop").out()).contains("raw.shop__data", "key 'sku'", "Read as:");
    assertThat(cli.ok("runs", "shop", "--json").json().findValuesAsText("outcome"))
        .containsExactly("unchanged", "applied");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "jsonl", "xlsx"})
  void aFileOfAnyFormatFollowsItsEditsAndAppendsUnderNewIds(String format) throws IOException {
    Path copy = folder.resolve("copy." + format);
    cli.write("o.csv", "id,v\n1,a\n2,b\n3,c\n");
    cli.ok("add", "o", "o.csv", "--key", "id");
    Files.write(copy, cli.ok("rows", "o", "--format", format).bytes());
    cli.ok("add", "mirror", copy.toString(), "--key", "id");
    cli.ok("add", "log", copy.toString(), "--mode", "append");

    cli.write("o.csv", "id,v\n0,z\n3,c\n1,A\n");
    cli.ok("sync", "o");
    Files.write(copy, cli.ok("rows", "o", "--format", format).bytes());
    cli.ok("sync");

    assertThat(cli.ok("rows", "mirror", "--format", "csv").out().lines())
        .containsExactly("id,v", "0,z", "3,c", "1,A");
    assertThat(
            cli.ok("rows", "log", "--meta", "--format", "json").json().findValuesAsText("_rk_id"))
        .containsExactly("1", "2", "3", "4", "5", "6");
  }

  @Test
  void sparkNeedsItsAddOnAndSaysHowToBuildIt() {
    assertThat(cli.run("add", "big", "p.csv", "--engine", "flink").exit()).isEqualTo(2);

    JsonNode error =
        cli.run("add", "big", ".", "--engine", "spark", "--json").stream().get("error");

    assertThat(error.get("code").asText()).isEqualTo("spark-failed");
    assertThat(error.get("fix").asText()).contains("-pl spark");
  }

  @Test
  void aFirstSyncThatFailsCanBeCorrectedOrSimplyTriedAgain() {
    CliRunner.Result typo = cli.run("add", "shop", "p.csv", "--key", "suk", "--json");
    assertThat(typo.exit()).isEqualTo(1);
    assertThat(typo.stream().at("/error/code").asText()).isEqualTo("key-column-missing");
    cli.ok("add", "shop", "p.csv", "--key", "sku");

    assertThat(cli.run("add", "later", "q.csv", "--key", "id").exit()).isEqualTo(1);
    assertThat(cli.ok("status", "later", "--json").json().get("status").asText())
        .isEqualTo("failed");
    cli.write("q.csv", "id\n1\n1\n");
    assertThat(cli.ok("sync", "later", "--json").stream().get("duplicates").asInt()).isEqualTo(1);
  }

  @Test
  void rowsComeInEveryFormat() throws IOException {
    cli.ok("add", "shop", "p.csv", "--key", "sku");
    assertThat(cli.ok("rows", "shop").out()).contains("A     4.50  2024-02-29  =1+1", "two↵lines");
    assertThat(cli.ok("rows", "shop", "--format", "csv").out())
        .isEqualTo("sku,Price,day,note\nA,4.50,2024-02-29,'=1+1\nB,-7.00,,\"two\nlines\"\n");
    assertThat(cli.ok("rows", "shop", "--format", "raw-csv", "--limit", "1").out())
        .endsWith(",=1+1\n");
    assertThat(cli.ok("rows", "shop", "--format", "jsonl", "--meta", "--limit", "1").out())
        .isEqualTo(
            "{\"sku\":\"A\",\"Price\":4.50,\"day\":\"2024-02-29\",\"note\":\"=1+1\",\"_rk_id\":1,\"_rk_orphaned\":false}\n");
    assertThat(cli.ok("rows", "shop", "--json", "--state", "orphaned").json()).isEmpty();
    Path parquet =
        Files.write(
            folder.resolve("rows.parquet"), cli.ok("rows", "shop", "--format", "parquet").bytes());
    try (DuckDb duck = DuckDb.inMemory(folder, 1 << 26);
        Sql sql = duck.connect()) {
      assertThat(
              sql.list(
                  "SELECT concat(Price, ' ', typeof(day)) FROM " + Sql.text(parquet),
                  row -> row.getString(1)))
          .containsExactly("4.50 DATE", "-7.00 DATE");
    }
    Files.write(folder.resolve("rows.xlsx"), cli.ok("rows", "shop", "--format", "xlsx").bytes());
    cli.ok("add", "back", "rows.xlsx", "--key", "sku");
    assertThat(cli.ok("rows", "back", "--json").json().findValuesAsText("note"))
        .containsExactly("=1+1", "two\nlines");
  }

  @Test
  void exitStatusesTellHeldFromFailedFromWrongUsage() {
    cli.ok("add", "shop", "p.csv", "--key", "sku");
    cli.write("p.csv", "sku,Price ,day,note\n");
    CliRunner.Result held = cli.run("sync", "shop");
    assertThat(held.exit()).isEqualTo(3);
    assertThat(held.out()).contains("Held", "2 orphaned");
    assertThat(cli.run("sync", "nope").exit()).isEqualTo(1);
    assertThat(cli.run("rows", "shop", "--format", "pdf").exit()).isEqualTo(2);
    assertThat(cli.run("synk").err()).contains("Did you mean 'sync'?");
    assertThat(cli.run("add", "x", "p.csv", "--pasword", "hunter2").err())
        .doesNotContain("hunter2");
    cli.run("add", "broken", "absent.csv");
    assertThat(cli.run("sync").exit()).isEqualTo(1);
  }

  @Test
  void removeListsFirstAndDeletesOnlyWithYes() {
    cli.ok("add", "shop", "p.csv");
    CliRunner.Result listing = cli.run("remove", "shop");
    assertThat(listing.exit()).isEqualTo(2);
    assertThat(listing.err()).contains("raw.shop__data", "2 rows", "--yes");
    cli.ok("remove", "shop", "--yes");
    assertThat(cli.ok("status", "--json").json()).isEmpty();
    assertThat(cli.run("sql", "FROM raw.shop__data").exit()).isEqualTo(1);
  }

  @Test
  void looseQuotesDeepInAFileReadAsTheyDoAtItsTop() {
    String odd = "x,  \"padded\"\n";
    cli.write("top.csv", "id,v\n1,plain\n" + odd);
    cli.write(
        "deep.csv",
        IntStream.range(0, 9000).mapToObj(i -> i + ",plain\n").collect(joining("", "id,v\n", odd)));
    cli.ok("add", "top", "top.csv");
    cli.ok("add", "deep", "deep.csv");
    assertThat(cli.ok("sql", "SELECT v FROM raw.deep__data WHERE id = 'x'").out())
        .isEqualTo(cli.ok("sql", "SELECT v FROM raw.top__data WHERE id = 'x'").out())
        .contains("padded");
  }

  @Test
  void aDetachedTableIsEditedByCommandAndItsSecretsAreGone() {
    try (LoopbackOrigin origin = new LoopbackOrigin()) {
      origin.serve("id,v\n1,a\n");
      cli.ok("add", "t", origin.url("data.csv?token=hunter2"), "--key", "id");
    }
    assertThat(cli.run("table", "t", "set", "1", "v=b").err()).contains("rowkeep detach");
    assertThat(cli.run("detach", "t").exit()).isEqualTo(2);
    cli.ok("detach", "t", "--yes");
    cli.ok("table", "t", "set", "1", "v=b=c");
    cli.ok("table", "t", "import", "p.csv");
    assertThat(cli.ok("rows", "t", "--json").json())
        .hasSize(3)
        .first()
        .asString()
        .contains("\"v\":\"b=c\"");
    assertThat(cli.ok("sql", "SELECT record FROM rowkeep.connections", "--json").out())
        .contains("ciphertext\\\":null");
    cli.ok("sync");
  }

  @Test
  void aSheetWithoutTheWorkbooksKeyIsMirroredWithoutOne() throws IOException {
    try (OutputStream out = Files.newOutputStream(folder.resolve("book.xlsx"));
        org.dhatim.fastexcel.Workbook book =
            new org.dhatim.fastexcel.Workbook(out, "test", "1.0")) {
      for (String header : List.of("note", "id")) {
        org.dhatim.fastexcel.Worksheet sheet = book.newWorksheet(header + "s");
        sheet.value(0, 0, header);
        sheet.value(1, 0, "x");
      }
    }
    assertThat(
            cli.run("add", "typo", "book.xlsx", "--key", "di", "--json")
                .json()
                .findValuesAsText("outcome"))
        .containsOnly("failed");
    assertThat(
            cli.ok("add", "book", "book.xlsx", "--key", "id", "--json").stream()
                .at("/warnings/0/code")
                .asText())
        .isEqualTo("no-key");
    assertThat(cli.ok("status", "book", "--json").json().findValues("key"))
        .hasToString("[[], [\"id\"]]");
  }

  @Test
  void aChangedSettingHasIdenticalBytesReadAgain() {
    cli.ok("add", "shop", "p.csv");
    cli.ok("edit", "shop", "--no-header");
    assertThat(cli.ok("sync", "shop", "--accept", "--json").stream().get("rows").asInt())
        .isEqualTo(3);
  }

  @Test
  void aSheetCaughtLoadingIsTriedAgainAndThenFailsUnlessAccepted() {
    try (LoopbackOrigin origin = new LoopbackOrigin()) {
      origin.serve("id,v\n1,5\n");
      cli.ok("add", "t", origin.url("data.csv"), "--key", "id");
      origin.serve(Answer.csv("id,v\n1,Loading...\n"), Answer.csv("id,v\n1,6\n"));
      assertThat(cli.ok("sync", "t", "--json").stream().get("warnings")).isEmpty();
      origin.serve("id,v\n1,Loading...\n");
      assertThat(cli.run("sync", "t", "--json").stream().at("/error/code").asText())
          .isEqualTo("still-loading");
      cli.ok("sync", "t", "--accept");
      origin.serve("id,v\n1,Loading...\n2,7\n");
      assertThat(cli.ok("sync", "t", "--json").stream().get("new").asInt()).isEqualTo(1);
    }
  }

  @Test
  void aCopiedStoreCarriesOnWithTheSameRowsIdsAndRuns() {
    cli.write("p.csv", "sku,n\nA,4.50\nB\0,4.5\nC,1\n");
    cli.ok("add", "shop", "p.csv", "--key", "sku");
    cli.ok("add", "kept", "p.csv");
    cli.ok("remove", "kept", "--yes", "--keep-tables");
    cli.write("p.csv", "sku,n\nA,4.75\nB\0,4.5\n");
    cli.ok("sync", "shop");
    String[] everything = {"rows", "shop", "--json", "--as-text", "--meta", "--state", "all"};
    JsonNode rows = cli.ok(everything).json();
    JsonNode runs = cli.ok("runs", "shop", "--json").json();
    String address = PostgresServer.shared().newDatabase().address();
    assertThat(cli.ok("store", "copy", address).out())
        .startsWith("Copied 1 connection and 1 table with 3 rows.");
    assertThat(cli.run("store", "copy", address).err()).contains("already");

    cli.environment().put("ROWKEEP_STORE", address);
    assertThat(cli.ok(everything).json()).isEqualTo(rows);
    assertThat(cli.ok("runs", "shop", "--json").json()).isEqualTo(runs);
    assertThat(
            cli.ok(
                    "sql",
                    "SELECT 1 FROM raw.kept__data UNION ALL SELECT 1 FROM rowkeep.row_history",
                    "--json")
                .json())
        .hasSize(5);
    JsonNode next = cli.ok("sync", "shop", "--force", "--json").json();
    assertThat(next.at("/streams/0/outcome").asText()).isEqualTo("unchanged");
    assertThat(next.get("run").asInt()).isGreaterThan(runs.at("/0/run").asInt());
  }
}
