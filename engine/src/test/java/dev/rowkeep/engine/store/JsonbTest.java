package dev.rowkeep.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.export.Export;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.sync.plan.StoredRows;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Warning;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** PostgreSQL holds JSON as jsonb, and Rowkeep still has it as the origin spelled it. */
class JsonbTest {
  private static final List<String> SPELLED =
      List.of(
          "{\"zz\":1,  \"a\":[1.50,1e2,-0],\"zz\":2}",
          "{\"a\": 1}",
          "[\"\\u00e9\\/\", \"\\\\u0000\", \"1e999999\"]",
          "null");
  private static final List<String> BEYOND_JSONB =
      List.of("{\"k\\u0000\":\"\\\\\\u0000\"}", "[1e-99999,\"1e-99999\",2.5E+999999]");

  @TempDir Path home;

  private Workbench bench;
  private final List<String> docs = new ArrayList<>();

  @BeforeEach
  void open() {
    bench = new Workbench(StoreKind.POSTGRESQL, home);
    bench.origin.data().set("id,doc,note").types.put("doc", ColumnType.JSON);
  }

  @AfterEach
  void close() {
    if (bench != null) {
      bench.close();
    }
  }

  @Test
  void cellsAreJsonbAndKeepTheirSpelling() {
    offer(SPELLED);
    offer(BEYOND_JSONB);
    assertThat(bench.mirror("id").warnings())
        .extracting(Warning::message)
        .anyMatch(message -> message.matches("1 cell in .doc. had a NUL.*"));
    assertThat(bench.query("SELECT DISTINCT * FROM raw.t__data")).hasSize(docs.size());
    assertThat(bench.query("SELECT id FROM views.t__data WHERE doc @> '{\"zz\": 2}'"))
        .containsExactly("0");
    assertThat(bench.query("SELECT doc FROM history.t__data ORDER BY _rk_id")).isEqualTo(docs);
    assertWhole();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    bench.engine.exports().rows(Export.of("t", RowsQuery.State.LIVE), ExportFormat.JSONL, out);
    assertThat(out.toString(StandardCharsets.UTF_8).replace(" ", ""))
        .contains("{\"zz\":1,\"a\":[1.50,1e2,-0],\"zz\":2}");

    bench.origin.data().rows.forEach(row -> row.put("note", "\0"));
    assertThat(bench.sync().updated()).isEqualTo(docs.size());
    assertWhole();
  }

  @Test
  void droppingAColumnTakesItsSpellingsAndLeavesTheOthers() {
    offer(SPELLED);
    bench.mirror("id");
    bench.origin.data().columns.remove("note");
    bench.sync();
    TableRef target = bench.engine.store().read(sql -> TableRef.findAnywhere(sql, "t"));
    bench.engine.erasures().dropColumns(target, List.of(target.table().column("note")), sql -> {});
    assertThat(bench.query("SELECT DISTINCT jsonb_object_keys(_rk_spelling) FROM raw.t__data"))
        .containsExactly("doc");
    assertWhole();
  }

  @Test
  void aFullComparisonRepairsAValueThatItsSpellingHides() {
    offer(SPELLED);
    bench.mirror("id");
    bench.byHand("UPDATE raw.t__data SET doc = '[]' WHERE id = 1");
    assertThat(bench.sync(Flag.FORCE).updated()).isEqualTo(1);
    assertThat(bench.query("SELECT doc FROM raw.t__data WHERE id = 1"))
        .containsExactly("{\"a\": 1}");
  }

  @Test
  void anUpgradeChangesNoRowAndKeepsViewsAndIndexes() {
    offer(SPELLED);
    storeAsFormat7();
    bench.byHand(
        """
        CREATE VIEW public.mine AS SELECT doc, doc ->> 'zz' AS zz FROM views.t__data;
        CREATE INDEX by_zz ON raw.t__data ((doc ->> 'zz'))""");
    upgrade();
    assertThat(bench.query("SELECT DISTINCT * FROM raw.t__data")).hasSize(docs.size());
    assertThat(bench.query("SELECT zz FROM public.mine WHERE doc @> '{\"zz\": 2}'"))
        .containsExactly("2");
    assertThat(bench.query("SELECT to_regclass('raw.by_zz')")).containsExactly("raw.by_zz");
    assertWhole();
  }

  @Test
  void aColumnThatAViewNeedsAsJsonStaysUntilTheViewIsGone() {
    offer(SPELLED);
    storeAsFormat7();
    bench.byHand("CREATE VIEW public.mine AS SELECT json_typeof(doc) FROM views.t__data");
    upgrade();
    assertThat(jsonColumns()).containsExactly("doc");
    assertThat(keptAsJson(Flag.FORCE)).singleElement().asString().contains("mine");
    offer(List.of("{\"bb\":1,\"a\":2}"));
    assertThat(keptAsJson()).hasSize(1);
    assertWhole();

    bench.byHand("DROP VIEW public.mine");
    assertThat(keptAsJson(Flag.FORCE)).isEmpty();
    assertThat(jsonColumns()).isEmpty();
    assertWhole();
  }

  @Test
  void aColumnThatHoldsANulStays() {
    offer(SPELLED);
    offer(BEYOND_JSONB);
    storeAsFormat7();
    upgrade();
    assertThat(jsonColumns()).containsExactly("doc");
    assertThat(bench.table().checkpoint().lastRead().warnings())
        .extracting(Warning::code)
        .contains("json-kept");
    assertWhole();
  }

  /** The first row's note has a NUL, which its spellings must keep. */
  private void offer(List<String> more) {
    for (String doc : more) {
      String note = docs.isEmpty() ? "a\0\\u0000" : "b";
      bench
          .origin
          .data()
          .rows
          .add(new HashMap<>(Map.of("id", "" + docs.size(), "doc", doc, "note", note)));
      docs.add(doc);
    }
  }

  private void storeAsFormat7() {
    bench.mirror("id");
    String view = bench.query("SELECT pg_get_viewdef('views.t__data')").get(0);
    bench.byHand(
        """
        DROP VIEW views.t__data, history.t__data;
        ALTER TABLE raw.t__data ALTER doc TYPE json USING (_rk_spelling ->> 'doc')::json,
          ALTER _rk_spelling TYPE json USING CASE WHEN id = 0 THEN %s::json END;
        UPDATE rowkeep.tables SET record = record::jsonb #- '{checkpoint,accepted}';
        CREATE VIEW views.t__data AS %s"""
            .formatted(Sql.text("{\"note\":\"a\\u0000\\\\u0000\"}"), view));
  }

  private void upgrade() {
    Migrations.upgradeTables(bench.engine.store());
  }

  private List<String> keptAsJson(Flag... flags) {
    return bench.sync(flags).warnings().stream()
        .filter(warning -> warning.code().equals("json-kept"))
        .map(Warning::message)
        .toList();
  }

  private List<String> jsonColumns() {
    return bench.query(
        "SELECT attname FROM pg_attribute WHERE attrelid = 'raw.t__data'::regclass AND atttypid = 'json'::regtype");
  }

  private void assertWhole() {
    try (WorkArea work = bench.engine.store().openWorkArea()) {
      Column doc = bench.table().column("doc");
      String rows = new StoredRows(work, bench.table()).whole();
      for (String cell : List.of(doc.spelledSql(), doc.sql())) {
        assertThat(
                work.sql()
                    .list(
                        "SELECT %s FROM %s ORDER BY id".formatted(cell, rows),
                        row -> row.getString(1)))
            .isEqualTo(docs);
      }
    }
    assertThat(bench.sync(Flag.FORCE).outcome()).isEqualTo(Outcome.UNCHANGED);
  }
}
