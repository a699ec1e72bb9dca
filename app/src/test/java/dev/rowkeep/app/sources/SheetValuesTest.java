package dev.rowkeep.app.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.MockGoogle;
import dev.rowkeep.testkit.MockTab;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a Google Sheet shows is localised and rounded; its table has the values. */
class SheetValuesTest extends WebSourceTest {
  private static final String LONG_ID = "1.23457E+15|1234567890123456";

  private final MockGoogle google = new MockGoogle();

  @AfterEach
  void stopGoogle() {
    google.close();
  }

  private void setRows(String... rows) {
    google.setTabs(MockTab.of(0, "Other", "x", "1"), MockTab.of(7, "Stock", rows));
  }

  private void connect(boolean isPrivate, String options) throws GeneralSecurityException {
    cli.write("key.json", google.newKeyFile());
    String key = isPrivate ? " --service-account key.json" : "";
    assertThat(add(google.link("/edit#gid=7"), options + key).path("outcome").asText())
        .isEqualTo("applied");
  }

  private List<String> values(String column) {
    return cli.ok("rows", "t", "--format", "json").json().findValuesAsText(column);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theValueSettlesTheDecimalMarkAndTheSpellingStays(boolean isPrivate)
      throws GeneralSecurityException {
    setRows("id\tcount\tweight", "a\t1.250|1250\t1,125|1.125", "b\t2.375|2375\t2,125|2.125");
    connect(isPrivate, "--key id");
    assertThat(values("count")).containsExactly("1250", "2375");
    assertThat(values("weight")).containsExactly("1.125", "2.125");
    assertThat(column("t", "count")).containsExactly("1.250", "2.375");

    setRows("id\tcount\tweight", "a\t1.250|1250\t1,125|1.125", "b\t3.125|3125\t2,125|2.125");
    int before = google.requests().size();
    assertThat(sync().path("updated").asInt()).isOne();
    assertThat(values("count")).containsExactly("1250", "3125");
    assertThat(google.requests().stream().skip(before))
        .noneMatch(r -> r.query().containsValue("xlsx"));

    // The sheet's locale changes.
    setRows("id\tcount\tweight", "a\t1,250|1250\t1.125", "b\t3,125|3125\t2.125");
    sync();
    assertThat(values("count")).containsExactly("1250", "3125");
    assertThat(values("weight")).containsExactly("1.125", "2.125");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void longIdsKeepTheirDigitsWheneverTheyArrive(boolean isPrivate) throws GeneralSecurityException {
    setRows("Stock", "", "id\tname\tprice", "5\ta, b\t$19.90|19.9");
    connect(isPrivate, "--key id");

    setRows(
        "Stock",
        "",
        "id\tname\tprice",
        "5\ta, b\t$19.90|19.9",
        LONG_ID + "\tc\t$1.00|1",
        "1.23457E+15|1234567890123457\td\t$2.00|2");

    assertThat(sync().path("updated").asInt()).isZero();
    assertThat(values("id")).containsExactly("5", "1234567890123456", "1234567890123457");
    assertThat(column("t", "price")).containsExactly("$19.90", "$1.00", "$2.00");
  }

  @Test
  void aRoundedNumberThatCannotBeCheckedIsNoKey() {
    setRows("id,name,count", LONG_ID + ",a,1.250|1250");
    google.override(
        r -> Optional.of(Answer.status(400)).filter(no -> r.query().containsValue("xlsx")));

    assertFailed(add(google.link("/edit#gid=7"), "--key id"), ErrorCode.BAD_FORMAT, "A2");
    assertThat(add(google.link("/edit#gid=7"), "--key name").path("warnings").toString())
        .contains("rounded-number", "decimal-mark-unchecked");
  }

  @Test
  void aPrivateSheetGivesUnroundedNumbersAndClearDates() throws GeneralSecurityException {
    setRows("price,due", "$23.68|23.681,01/02/2024|45323", "$5.00|5,03/04/2024|45385");
    connect(true, "");

    assertThat(values("price")).map(Double::valueOf).containsExactly(23.681, 5.0);
    assertThat(values("due")).containsExactly("2024-02-01", "2024-04-03");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1,a,=IMAGE("https://a.example/a.png") | 2,b,  | photo | https://a.example/a.png
      1,a,x                                 | ^,b,y | id    | 1
      """)
  void picturesAndMergesAddedLaterAreFound(String row, String next, String column, String value)
      throws GeneralSecurityException {
    setRows("id,name", "1,a", "2,b");
    connect(false, "--key name");
    setRows("id,name,photo", row, next);

    assertThat(sync().path("outcome").asText()).isEqualTo("held");
    cli.ok("approve", "t");

    assertThat(sync().path("outcome").asText()).isEqualTo("unchanged");
    assertThat(column("t", column)).filteredOn(cell -> !cell.isEmpty()).containsOnly(value);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLabelMergedDownFillsItsRows(boolean isPrivate) throws GeneralSecurityException {
    setRows("region,town,people", "North,Kiel,5", "^,Husum,6", "South,Ulm,7");
    connect(isPrivate, "");

    assertThat(values("region")).containsExactly("North", "North", "South");
  }
}
