package dev.rowkeep.engine.read.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.read.Bench;
import dev.rowkeep.engine.read.Intake;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.StagingTest;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Warning;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
    assertThat(failure(json)).contains("a.b, c.d");
    bench.set("records", "a.b");
    assertThat(bench.read(json)).isEqualTo("x / 1");
    bench.set("records", "c.e");
    assertThat(failure(json)).contains("at 'c.e'", "c.d");
  }

  @Test
  void recordsFiledUnderTheirIdsGetAKeyColumn() {
    String json = "{\"p1\": {\"n\": 1}, \"p2\": {\"n\": 2}}";
    assertThat(bench.read(json)).isEqualTo("key|n / p1|1 / p2|2");
    bench.set("records", "*");
    assertThat(bench.read(json)).isEqualTo("key|n / p1|1 / p2|2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      [['town', 'pop'], ['Ash', 10], ['Elm']]                            => town|pop / Ash|10 / Elm|~
      [['Ash', 10], ['Elm', 20]]                                         => column_1|column_2 / Ash|10 / Elm|20
      [['2024-01-01', 'a'], ['2024-01-02', 'b']]                         => column_1|column_2 / 2024-01-01|a / 2024-01-02|b
      [['', 2020, 'n', 'n'], ['DE', 1, 2, 3]]                            => column_1|2020|n|n 2 / DE|1|2|3
      {'range': 'A:B', 'majorDimension': 'ROWS', 'values': [['a'], ['1']]} => a / 1
      {'rows': [['Ash', 10]], 'columns': [{'name': 'town'}, {'name': 'pop'}]} => town|pop / Ash|10
      {'columns': ['a', 'b'], 'index': [0], 'data': [['x', 'y']]}        => a|b / x|y
      {'meta': {'view': {'columns': [{'id': 7, 'name': 'a'}]}}, 'data': [[1]]} => a / 1
      {'dataset': {'id': 1, 'name': 'x', 'column_names': ['a'], 'points': [[1]]}} => a / 1
      {'result': {'fields': [{'id': 'a'}], 'records': [{'a': 1}]}}       => a / 1
      {'schema': {'fields': [{'name': 'a'}]}, 'data': [{'a': 1}]}        => a / 1
      {'fields': [{'name': 'North', 'acres': 4}]}                        => name|acres / North|4
      [{'page': 1, 'pages': 1, 'total': 2}, [{'id': 1}, {'id': 2}]]      => id / 1 / 2
      [[{'id': 1}], 1]                                                   => id / 1
      {'a1': {'n': 1, 'tags': [{'t': 1}]}, 'b2': {'n': 2}}               => key|n|tags / a1|1|[{"t":1}] / b2|2|~
      {'status': 'ok', 'people': {'ann': {'age': 1}, 'bo': {'age': 2}}}  => key|age / ann|1 / bo|2
      {'data': [{'id': 1}], 'lookup': {'1': {'n': 1}, '2': {'n': 2}}}    => id / 1
      {'data': [{'id': 1}], 'included': [{'id': 9}], 'messages': [{'id': 9}]} => id / 1
      {'messages': [{'id': 1}], 'labels': []}                            => id / 1
      {'orders': [{'id': 1}], 'messages': [{'code': 1, 'text': 'ok'}]}   => id / 1
      {'id': 7, 'total': 5, 'currency': 'EUR', 'items': [{'price': 5}]}  => price / 5
      {'name': 'x', 'places': {'home': {'zip': 1}, 'work': {'zip': 2}}}  => name|places.home.zip|places.work.zip / x|1|2
      {'name': 'x', 'links': [{'rel': 'self'}]}                          => name|links / x|[{"rel":"self"}]
      {'count': 2, 'ids': [4, 5]}                                        => value / 4 / 5
      """)
  void theRecordsAreFoundInEachShape(String json, String table) {
    assertThat(bench.show(stage("a.json", json))).isEqualTo(table);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'columns': [{'name': 'a'}], 'rows': []}",
        "{'_links': {'self': {'href': '/'}}, 'page': {'size': 20, 'totalElements': 0}}",
        "{'data': [], 'included': [{'id': 9}]}",
        "[{'page': 1, 'pages': 0, 'total': 0}, []]"
      })
  void whatStandsBesideAnEmptyListIsNotTheRecords(String json) {
    assertThat(stage("a.json", json).rows()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'id': 7, 'name': 'Ann', 'tags': [{'t': 1}]}",
        "{'ann': {'age': 1, 'pets': [{'n': 1}]}, 'bo': {'age': 2}}",
        "{'columns': [{'name': 'a'}], 'rowCount': 0}",
        "{'columns': ['a'], 'rows': [[1, 2]]}",
        "{'cols': [{'label': 'a'}], 'rows': [{'c': [{'v': 1}]}]}",
        "{'people': [{'name': 'Ann'}], 'messages': [{'from': 'Ann'}]}",
        "[[{'id': 1}], [{'id': 2}]]",
        "{'status': 503, 'message': 'Try later'}"
      })
  void aDoubtfulShapeIsRefused(String json) {
    assertThat(failure(json.replace('\'', '"'))).startsWith("bad-format");
  }

  @Test
  void aSavedPageIsReadWithAWordOnTheOthers() {
    Staged staged = stage("a.json", "{'page': 1, 'total_pages': 3, 'data': [{'id': 1}]}");
    assertThat(staged.rows()).isOne();
    assertThat(staged.warnings()).extracting(Warning::code).containsExactly("one-page");
    assertThat(stage("a.json", "{'total': 90, 'items': [{'cost': 90}]}").warnings()).isEmpty();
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
