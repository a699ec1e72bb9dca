package dev.rowkeep.connectors.file;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          *.csv            | a.CSV            | sub/a.csv
          *.csv            | a (1).csv        | .a.csv
          *                | a.txt            | a.csv.tmp
          _*.csv           | _a.csv           | a.csv
          s_?.{csv,tsv}    | s_1.tsv          | S_1.tsv
          s_[!0-4].csv     | s_5.csv          | s_4.csv
          a+b*.csv         | a+b.csv          | aab.csv
          **/*.csv         | a.csv            | .git/a.csv
          **.csv           | x/y/a.csv        | x/a.txt
          20*/in/*.csv     | 2027/in/         | 2027/out/
          20*/             | 2027/x/a.csv     | 2027.csv
          """)
  void aPatternWantsSomePathsAndNotOthers(String pattern, String wanted, String other) {
    assertThat(new Glob(pattern).wants(wanted)).isTrue();
    assertThat(new Glob(pattern).wants(other)).isFalse();
  }
}
