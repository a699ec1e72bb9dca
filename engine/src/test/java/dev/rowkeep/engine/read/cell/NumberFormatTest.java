package dev.rowkeep.engine.read.cell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.StagingTest;
import dev.rowkeep.testkit.Fuzz;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumberFormatTest extends StagingTest {
  private static List<String[]> cases(String table) {
    return table.lines().map(line -> line.split(" *\\| ")).toList();
  }

  private String show(String format, String cell) {
    String query =
        "SELECT %s FROM (SELECT %s AS cell)"
            .formatted(new NumberFormat(format).showSql("cell"), Sql.text(cell));
    return bench.work().first(query, row -> row.getString(1)).orElseThrow();
  }

  @Test
  void codesKeepTheirZerosAndLiterals() {
    for (String[] each :
        cases(
            """
            00000\\-0000                              | 21341234    | 02134-1234
            000-00-0000                              | 1234567     | 001-23-4567
            [<=99999]00000;00000\\-0000               | 501         | 00501
            [<=99999]00000;00000\\-0000               | 5011234     | 00501-1234
            [<=9999999]###\\-####;\\(###\\)\\ ###\\-#### | 5551234     | 555-1234
            [<=9999999]###\\-####;\\(###\\)\\ ###\\-#### | 12125551234 | (1212) 555-1234
            0#" "##" "##" "##" "##                   | 612345678   | 06 12 34 56 78
            "ID-"0000                                | 42          | ID-0042
            000\\.000\\.000\\-00                        | 1234567890  | 012.345.678-90
            000\\ 000\\ 000                            | 46454286    | 046 454 286
            [Blue]00000_);;;@                        | 420         | 00420
            00000;@                                  | 1234567     | 1234567
            00000\\-0000                              | -5          | -5
            00000                                    | 4.5         | 4.5""")) {
      NumberFormat format = new NumberFormat(each[0]);
      assertThat(format.isCode() && !format.hasUnit()).as(each[0]).isTrue();
      assertThat(format.spellCode(each[1])).as(each[0]).isEqualTo(each[2]);
    }
  }

  @Test
  void waysToWriteANumberAreNoCodes() {
    assertThat(
            List.of(
                "General",
                "0",
                "0.00",
                "000.00",
                "#,##0",
                "0,000",
                "00%",
                "\"$\"000",
                "00\" kg\"",
                "#\\ ###\\ ##0",
                "#\\.##0",
                "0\\.00",
                "# ??/??",
                "00E+00",
                "+0;-0",
                "0;(0)",
                "00,",
                "@",
                "[>=10000000]##\\,##\\,##\\,##0;[>=100000]##\\,##\\,##0;##,##0"))
        .noneMatch(format -> new NumberFormat(format).isCode());
  }

  @Test
  void amountsShowAsInASpreadsheet() {
    String accounting = "_(\"$\"* #,##0.00_);_(\"$\"* \\(#,##0.00\\);_(\"$\"* \"-\"??_);_(@_)";
    for (String[] each :
        cases(
            """
            0%                               | 0.15       | 15%
            0.0%                             | -0.12345   | -12.3%
            0%                               | -0.001     | 0%
            0.##%                            | 0.125      | 12.5%
            0\\%                              | 15         | 15%
            "$"#,##0.00                      | 19.9       | $19.90
            "$"#,##0.00                      | -1234567.5 | -$1,234,567.50
            \\$0.00                           | 1.005      | $1.01
            #,##0.00\\ [$€-407]               | 1234.5     | 1,234.50 €
            [$CHF]\\ #,##0;[Red]\\-[$CHF]\\ #,##0 | -1234.5  | -CHF 1,235
            [$₹]##\\,##\\,##0                  | 1234567    | ₹12,34,567
            [>=1000000]$0.0,,"M";[>=1000]$0,"K";$0 | 2550000 | $2.6M
            [>=1000000]$0.0,,"M";[>=1000]$0,"K";$0 | -12  | -$12
            General" k'g"                    | 2.5        | 2.5 k'g
            $0.00;;                          | 0          | 0
            $0.00                            | POA        | POA
            ACCOUNTING                       | -19.9      | $(19.90)
            ACCOUNTING                       | 0          | $-""")) {
      String format = each[0].replace("ACCOUNTING", accounting);
      assertThat(new NumberFormat(format).hasUnit()).as(format).isTrue();
      assertThat(show(format, each[1])).as(format).isEqualTo(each[2]);
    }
  }

  @Test
  void noFormatFailsARead() {
    Random random = Fuzz.random();
    String[] pieces = {
      "0", "#", "?", ".", ",", "%", ";", "\"", "\\", "'", "[>5]", "[$€-1]", "[", "E+", "_", "1",
      "😀", "General"
    };
    for (int round = 0; round < Fuzz.rounds(150); round++) {
      StringBuilder code = new StringBuilder();
      random
          .ints(random.nextInt(12), 0, pieces.length)
          .forEach(piece -> code.append(pieces[piece]));
      assertThat(new NumberFormat(code.toString()).spellCode("987"))
          .as("%s", code)
          .contains("9", "8", "7");
      assertThat(
              show(
                  code.toString(),
                  Fuzz.pick(random, "-999999999999999.99999999999999", "0", "7.5")))
          .isNotNull();
    }
  }
}
