package dev.rowkeep.connectors.sheets;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.testkit.RecordingSink;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiCellsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      de_DE | 1.250          | 1250                |          | 1.250
      de_DE | 1,23457E+15    | 1234567890123456    |          | 1234567890123456
      de_DE | 23,68 €        | 23.681              | CURRENCY | 23,681 €
      de_DE | 20             | 19.6                | NUMBER   | 19,6
      de_DE | 1.250          | 1250.4              | NUMBER   | 1250,4
      de_DE | 2.1            | 45293               | DATE     | 2.1
      de_DE | 02.01.2024     | 45293               |          | 02.01.2024
      en_US | 1.23457E+15    | 1234567890123456    |          | 1234567890123456
      en_US | 6.02E+23       | 6.02e23             |          | 6.02E+23
      en_US | $1,299.00      | 1299                | CURRENCY | $1,299.00
      en_US | ($4.00)        | -4.004              | CURRENCY | ($4.004)
      en_US | 5.00           | -5                  | NUMBER   | -5.00
      en_US | 15%            | 0.15                | PERCENT  | 15%
      en_US | 16%            | 0.155               | PERCENT  | 15.5%
      en_US | 0.3            | 0.30000000000000004 |          | 0.3
      en_US | 00420          | 420                 | NUMBER   | 00420
      en_US | (555) 123-4567 | 5551234567          | NUMBER   | (555) 123-4567
      en_US | 12.34.56       | 123456              | NUMBER   | 12.34.56
      en_US | 1.2M           | 1234567             | NUMBER   | 1234567
      en_US | -              | 0                   | NUMBER   | 0
      en_US | ''             | 7                   | NUMBER   | 7
      en_US | Jan 2          | 45293               |          | Jan 2
      en_US | 9:30           | 0.3958333333333333  |          | 9:30
      en_IN | 12,34,567.5    | 1234567.5           | NUMBER   | 12,34,567.5
      """)
  void aCellKeepsItsSpellingUnlessThatHidesDigits(
      String locale, String shown, double number, String type, String expected) {
    ObjectNode cell = JsonNodeFactory.instance.objectNode().put("formattedValue", shown);
    cell.putObject("effectiveValue").put("numberValue", number);
    cell.putObject("effectiveFormat").putObject("numberFormat").put("type", type);
    ApiCells cells = new ApiCells(new RecordingSink());
    cells.setLocale(locale);

    assertThat(cells.text(new Place(2, 0), cell)).isEqualTo(expected);
  }
}
