package dev.rowkeep.engine.read.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.read.Bench;
import dev.rowkeep.engine.read.Intake;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.StagingTest;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class JsonRecordsTest extends StagingTest {
  private String failure(String text) {
    return Bench.failure(() -> bench.stage(text));
  }

  private static byte[] page(String json) {
    return json.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
  }

  private Staged stage(String name, String json) {
    return bench.stage(bench.file(name, page(json)));
  }

  @Test
  void everyWayOfSavingGivesTheSameTable() {
    for (String json :
        List.of(
            "[{'id': 1, 'm': {'k': 'é'}}, {'m': null, 'id': 2}]",
            "\uFEFF// parts\r[{'id': 1, 'm': {'k': '\\u00e9'}},\r {'id': 2, 'm': {}},]",
            "{'id': 1, 'm': {'k': 'é'}}\r\n  \r\n{'id': 2}\n",
            "{'links': [{'a': 1}], 'tags': [], 'data': {'items': [{'id': 1, 'm': {'k': 'é'}}, {'id': 2}]}}")) {
      Staged staged = stage("a.json", json);
      assertThat(bench.show(staged)).as(json).isEqualTo("id|m.k / 1|é / 2|~");
      assertThat(staged.headerIsComplete()).isFalse();
    }
  }

  @Test
  void fieldsMayComeInAnyOrderAndUnderAnyName() {
    Staged staged =
        stage(
            "a.json",
            "[{'a': 1, 'ab': 2}, {'ab': 3, 'a': 4}, {'a' : 5,}, {}, {'\\u0061': 6, 'ab': 7}, {'ab': 8}]");
    assertThat(bench.show(staged)).isEqualTo("a|ab / 1|2 / 4|3 / 5|~ / ~|~ / 6|7 / ~|8");
  }

  @Test
  void numbersKeepEveryDigitAndArraysStayJson() {
    Staged staged =
        stage(
            "a",
            "[{'n': 9007199254740993.10, 'tags': [1.50, {'a': 'x\\n'}], 'zip': '420', 'day': '2024-02-29'},"
                + " {'n': 1E+400, 'tags': [], 'zip': '', 'late': true}]");
    assertThat(bench.rows())
        .containsExactly(
            "9007199254740993.10|[1.50,{\"a\":\"x\\n\"}]|420|2024-02-29|~", "1E+400|[]||~|true");
    assertThat(staged.fields())
        .extracting(Field::type)
        .containsExactly(null, ColumnType.JSON, ColumnType.TEXT, null, null);
  }

  @Test
  void aLoneLineIsARecordEvenIfItHoldsAList() {
    assertThat(bench.show(stage("a.jsonl", "{'id': 1, 'lines': [{'n': 2}]}")))
        .isEqualTo("id|lines / 1|[{\"n\":2}]");
    assertThat(bench.show(stage("a.json", "{'id': 1, 'tags': []}"))).isEqualTo("id|tags / 1|[]");
    assertThat(stage("a.json", "{'count': 0, 'items': []}").rows()).isZero();
    assertThat(stage("a.json", "[]").fields()).isEmpty();
  }

  @Test
  void whereRecordsAreNotObviousThePathIsAskedFor() {
    String json = "{\"a.b\": [{\"x\": 1}], \"c\": {\"d\": [{\"y\": 2}]}}";
    assertThat(failure(json)).contains("a.b, c.d", "--records");
    bench.set("records", "a.b");
    assertThat(bench.read(json)).isEqualTo("x / 1");
    bench.set("records", "c.e");
    assertThat(failure(json)).contains("at 'c.e'", "c.d");
  }

  @Test
  void recordsFiledUnderTheirIdsGetAKeyColumn() {
    String json = "{\"p1\": {\"n\": 1}, \"p2\": {\"n\": 2}}";
    assertThat(failure(json)).contains("--records '*'");
    bench.set("records", "*");
    assertThat(bench.read(json)).isEqualTo("key|n / p1|1 / p2|2");
  }

  @Test
  void faultsAreNamed() {
    assertThat(failure("{\"a\": 1}\n{\"a\": 2}\n{\"a\" 3}")).contains("not valid on line 3");
    assertThat(failure("[{\"a\": 1},")).startsWith("cut-short");
    assertThat(failure("{\"items\": [{\"a\": 1}")).startsWith("cut-short");
    assertThat(failure("{\"error\": \"quota\"}")).contains("reports an error");
    assertThat(failure("[".repeat(201) + "]".repeat(201))).contains("200 levels");
    bench.limit(Option.MAX_COLUMNS, "2").limit(Option.MAX_CELL, "1KB");
    assertThat(failure("[{\"a\": 1}, {\"b\": {\"c\": 1, \"d\": 1}}]")).contains("2 columns");
    assertThat(failure("[{\"a\": \"" + "x".repeat(2000) + "\"}]")).contains("1 KB");
  }

  @Test
  void pagesAddUpAlikeWhetherTheyAreParsedAtOnceOrLater() {
    Set<String> fingerprints = new HashSet<>(Set.of(bench.intake("orders").fingerprint()));
    for (boolean later : List.of(false, true)) {
      try (Intake intake = bench.intake("orders")) {
        if (later) {
          intake.parseOnlyIfStaged();
        }
        intake.keepWhole(Set.of("*.tags"));
        intake.json(page("[{'a': 1}, {'a': 2}]"));
        intake.json(page("[{'b': {'c': 3, 'tags': {'x': 1.50}}}]"));
        fingerprints.add(intake.fingerprint());
        assertThat(bench.show(bench.stage(intake)))
            .isEqualTo("a|b.c|b.tags / 1|~|~ / 2|~|~ / ~|3|{\"x\":1.50}");
      }
    }
    assertThat(fingerprints).hasSize(2);
  }
}
