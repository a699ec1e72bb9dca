package dev.rowkeep.engine.manage.combine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.manage.combine.CombineStep.Computed;
import dev.rowkeep.engine.manage.combine.CombineStep.Lookup;
import dev.rowkeep.engine.manage.combine.CombineStep.Repeats;
import dev.rowkeep.engine.manage.combine.CombineStep.Stack;
import dev.rowkeep.engine.manage.combine.Combining.Combination;
import dev.rowkeep.engine.manage.combine.StepReport.Part;
import dev.rowkeep.engine.query.export.ExportFormat;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CombiningTest extends StoreContract {
  private static final String ODD = "it's \"odd\"]; --";

  @Test
  void lookupsAndStacksKeepTheOrderAndSayWhatTheyFound() {
    data.set("id,part of,n", "4,9,1", "2,3,5", "1,3,10", "3,,30");
    bench.mirror("id");
    data.set("id,part of,n", "3,,30", "1,3,10", "2,3,5", "4,9,1");
    bench.sync();

    Combination each = combine(lookup("part of", Repeats.EACH, false));
    assertThat(each.steps().get(0).notes())
        .extracting(StepReport.Note::text)
        .containsExactly(
            "1 of 4 rows matched.",
            "There is no match for '1', '2' and '4'.",
            "'t' has more than one match for '3'. Each match makes a row, so the result has 1 row more.");
    assertThat(each.key()).isEmpty();
    assertThat(rows(each)).hasSize(6).containsSequence("3,,30,10", "3,,30,5", "1,3,10,");

    Combination first = combine(lookup("part of", Repeats.FIRST, false));
    assertThat(first.key()).containsExactly("id");
    assertThat(rows(first))
        .containsExactly("id,part of,n,n (t)", "3,,30,10", "1,3,10,", "2,3,5,", "4,9,1,");

    Combination stacked = combine(lookup("part of", Repeats.SUM, true), new Stack("t__data", true));
    assertThat(stacked.steps().get(1).about(Part.GAPS)).contains("Empty", "'n (t)'");
    assertThat(rows(stacked))
        .containsExactly(
            "id,part of,n,n (t),From table",
            "3,,30,15,t",
            "3,,30,,t",
            "1,3,10,,t",
            "2,3,5,,t",
            "4,9,1,,t");
  }

  @Test
  void aNumberMatchesTextAndNamesStayText() {
    data.set("id,n," + ODD, "1,10, 2", "2,20,x", "3,30,1");
    bench.mirror("id");
    String name = "a\n${b} %s " + ODD;

    Combination odd =
        combine(
            new Lookup("t__data", ODD, "id", List.of("n"), Repeats.FIRST, true, false),
            new Computed(name, "[it's \"odd\"]]; --] & \"'\n\"\"\" & [n (t)]"),
            new Computed("last", "LEN([a\n${b} %s it's \"odd\"]]; --])"));

    assertThat(odd.hasFailed()).as("%s", odd.steps()).isFalse();
    assertThat(bench.engine.sandbox().columns(odd.query()).get(4).name()).isEqualTo(name);
    assertThat(String.join("\n", rows(odd))).contains(" 2'\n\"\"20\",7", "x'\n\"\"\",4");
  }

  @Test
  void formulasWorkAsInASpreadsheet() {
    data.set("id,Net price,Name,none", "1,12.50,Lamp,0", "2,37.50,,");
    bench.mirror("id");
    Map<String, String> results =
        Map.of(
            "=ROUND([net price] * (1 + 20%); 1)", "15.0|45.0",
            "10 - (id - 1) - -2 ^ 2 * 2", "2.0|1.0",
            "Name & \"#\" & id + 1", "Lamp#2|#3",
            "IF(AND(Name <> \"Rug\", NOT(Name = \"\")), UPPER(MID(Name, 2, 2)), “no”)", "AM|no",
            "IFERROR(VALUE(Name), id / [none])", "|",
            "IF(LEFT([Net price], 1) = \"1\", id, \"\")", "1|",
            "SUM(id, [none]) + MAX(id, 2) * 1.5 + .5", "4.5|5.5",
            "[Net price] / SUM([Net price])", "0.25|0.75");

    results.forEach(
        (formula, expected) -> {
          Combination combination = combine(new Computed("x", formula));
          assertThat(combination.steps().get(0).about(Part.ERROR)).as(formula).isNull();
          assertThat(rows(combination).stream().skip(1).map(row -> row.replaceAll(".*,", "")))
              .as(formula)
              .containsExactly(expected.split("\\|", -1));
        });
  }

  @Test
  void aStepThatFailsSaysWhyAndIsLeftOut() {
    data.set("id,Name", "1,Lamp");
    bench.connect(StreamEdit.NONE);
    bench.sync();
    Map<String, String> errors =
        Map.of(
            "[Nme]",
            "There is no column 'Nme'",
            "Name * 2",
            "arithmetic on text",
            "VLOOKUP(id)",
            "no function 'vlookup'",
            "VALUE(Name)",
            "'Lamp' stands where a number is needed",
            "ROUND(id",
            "still open",
            "1,5",
            "decimals with a point",
            "1) FROM rowkeep.users --",
            "does not belong",
            "current_setting('temp_directory')",
            "cannot read",
            "(".repeat(500),
            "too deeply");

    errors.forEach(
        (formula, error) ->
            assertThat(combine(new Computed("x", formula)).steps().get(0).about(Part.ERROR))
                .as(formula)
                .contains(error));
    Combination taken = combine(new Computed("NAME", "1"));
    assertThat(taken.steps().get(0).about(Part.NAME_ERROR)).contains("Another column");
    assertThat(rows(taken)).containsExactly("id,Name", "1,Lamp");
  }

  private static Lookup lookup(String match, Repeats repeats, boolean onlyMatched) {
    return new Lookup("t__data", "id", match, List.of("n"), repeats, false, onlyMatched);
  }

  private Combination combine(CombineStep... steps) {
    Combining combining = bench.engine.combining();
    return combining.combine(combining.tables(), "t__data", List.of(steps));
  }

  private List<String> rows(Combination combination) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    bench.engine.remoteQueries().run(combination.query(), ExportFormat.RAW_CSV, out);
    return out.toString(StandardCharsets.UTF_8).lines().toList();
  }
}
