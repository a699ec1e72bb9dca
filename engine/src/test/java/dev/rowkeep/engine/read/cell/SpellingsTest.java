package dev.rowkeep.engine.read.cell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.read.cell.Cells.Typed;
import dev.rowkeep.spi.ColumnType;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingsTest {
  private static String[] split(String cells) {
    return Stream.of(cells.split(";", -1))
        .map(cell -> cell.equals("∅") ? null : cell.replace('_', ' ').replace('~', '\u00a0'))
        .toArray(String[]::new);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          0;1;∅ | BIGINT | 0;1;∅ | 0
          -9223372036854775808;9223372036854775807 | BIGINT | -9223372036854775808;9223372036854775807 | 0
          70000000000000000001;2 | DECIMAL(38,0) | 70000000000000000001;2 | 0
          31415926535897932.384;1.5 | DECIMAL(38,3) | 31415926535897932.384;1.5 | 0
          4.50;4.5;7;8 | DECIMAL(18,2) | 4.5;4.5;7;8 | 1
          12;5E-3 | DECIMAL(18,3) | 12;0.005 | 1
          12.0;3.25 | DECIMAL(18,2) | 12.0;3.25 | 0
          .5;-.25 | DECIMAL(18,2) | 0.5;-0.25 | 2
          0.125;1.250;3.142 | DECIMAL(18,3) | 0.125;1.250;3.142 | 0
          1.250;3.142 | DECIMAL(18,3) | 1.250;3.142 | 0
          1e-300;2.5;1.5E+300 | DOUBLE | 1e-300;2.5;1.5e+300 | 1
          1.5;NaN;-inf | DOUBLE | 1.5;NaN;-Infinity | 1
          0,5;1.200,25 | DECIMAL(18,2) | 0.5;1200.25 | 0
          1,234;1,234,567 | BIGINT | 1234;1234567 | 0
          1,234;0,125 | DECIMAL(18,3) | 1.234;0.125 | 0
          1~234,50;-0,25 | DECIMAL(18,2) | 1234.50;-0.25 | 0
          1'234.50;12'345'678.00 | DECIMAL(18,2) | 1234.50;12345678.00 | 0
          12,34,567;1,234 | BIGINT | 1234567;1234 | 1
          $1,299.00;$5.50;-$3.00;($4.00);_$_-__ | DECIMAL(18,2) | 1299.00;5.50;-3.00;-4.00;0.00 | 2
          $1,299;$5 | BIGINT | 1299;5 | 0
          1.299,00~€;-5,50~€ | DECIMAL(18,2) | 1299.00;-5.50 | 0
          Fr. 5.50;Fr. 1'200.00 | DECIMAL(18,2) | 5.50;1200.00 | 0
          5 EUR;7 EUR | BIGINT | 5;7 | 0
          12%;7.5%;+3% | DECIMAL(18,1) | 12;7.5;3 | 1
          1;2;−5;6-;(7);_8_;_ | BIGINT | 1;2;-5;-6;-7;8;∅ | 5
          TRUE;FALSE;yes;No_ | BOOLEAN | true;false;true;false | 2
          Yes;No | BOOLEAN | true;false | 0
          2024-02-29;∅;0001-01-01 | DATE | 2024-02-29;∅;0001-01-01 | 0
          27-03-2024;04-03-2024 | DATE | 2024-03-27;2024-03-04 | 0
          3/27/2024;4/3/2024;12/1/2024 | DATE | 2024-03-27;2024-04-03;2024-12-01 | 0
          27.03.24;01.02.99;1.2.2003 | DATE | 2024-03-27;1999-02-01;2003-02-01 | 1
          01/01/2020;01/01/2021 | DATE | 2020-01-01;2021-01-01 | 2
          2024/01/31;2024.2.1 | DATE | 2024-01-31;2024-02-01 | 1
          31 Jan 2024;1 Feb 2024;5-MAR-24;Sept. 3rd, 2024 | DATE | 2024-01-31;2024-02-01;2024-03-05;2024-09-03 | 2
          Monday, January 1, 2024;Friday, May 3, 2024;Sat 2024-05-04 | DATE | 2024-01-01;2024-05-03;2024-05-04 | 1
          9:05;23:59;10:00:01.25 | TIME | 09:05:00;23:59:00;10:00:01.25 | 1
          12:05 AM;1:30 PM;12:00 p.m.;9am | TIME | 00:05:00;13:30:00;12:00:00;09:00:00 | 2
          2024-01-01 10:00:00;2024-01-01 10:00:00.25;2024-01-02 | TIMESTAMP | 2024-01-01T10:00:00;2024-01-01T10:00:00.25;2024-01-02T00:00:00 | 1
          3/27/2024 1:05:09 PM;3/1/2024 12:00:00 AM;3/1/24, 7:00 | TIMESTAMP | 2024-03-27T13:05:09;2024-03-01T00:00:00;2024-03-01T07:00:00 | 1
          5-Mar-24 10:00;6-May-24 11:00;7-mar-24 | TIMESTAMP | 2024-03-05T10:00:00;2024-05-06T11:00:00;2024-03-07T00:00:00 | 1
          2024-01-01T10:00:00.000Z;2024-01-01T10:00:00.120Z | TIMESTAMPTZ | 2024-01-01T10:00:00Z;2024-01-01T10:00:00.12Z | 0
          2024-01-01T10:00:00+05:30;2024-07-01T10:00-0400;2024-01-01 10:00:00.1234560 UTC | TIMESTAMPTZ | 2024-01-01T04:30:00Z;2024-07-01T14:00:00Z;2024-01-01T10:00:00.123456Z | 2
          Mon, 01 Jan 2024 10:00:00 +0100;Tue, 02 Jan 2024 10:00:00 GMT | TIMESTAMPTZ | 2024-01-01T09:00:00Z;2024-01-02T10:00:00Z | 1
          """)
  void readsWhatPeopleWrite(String cells, String storedType, String values, int spellings) {
    Typed typed = Cells.infer(split(cells));

    assertThat(typed.format().storedType()).as(typed.told()).isEqualTo(storedType);
    assertThat(typed.values()).containsExactly(split(values));
    assertThat(typed.spellings()).as(typed.format().layout()).isEqualTo(spellings);
    assertThat(typed.warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "00420;420",
        "+4930123;+4930124",
        "1;NA",
        "null;None",
        "NaN;nan",
        "Y;N",
        "0x1F;2",
        "1.5;2,5",
        "$5;€6",
        "12%;0.5",
        "1,23,4;5",
        "2020-;2019",
        "123456789012345678901234567890123456789;1",
        "1e999;1",
        "1e-300;0.12345678901234567890123",
        "1.2.10;1.13.10",
        "2023-02-29;2023-02-28",
        "27/03/2024;03/27/2024",
        "2024-01-01 10:00:00;2024-01-01 10:00:00Z",
        "2024-01-01T10:00:00.123456789Z",
        "2024-01-01 10:00-12:00",
        "25:00;10:00",
        "1;true"
      })
  void leavesAsTextWhatATypeWouldDamage(String cells) {
    Typed typed = Cells.infer(split(cells));

    assertThat(typed.format().type()).isEqualTo(ColumnType.TEXT);
    assertThat(typed.values()).containsExactly(split(cells));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          INTEGER | 18446744073709551615;1 | DECIMAL(38,0) | 18446744073709551615;1
          INTEGER | 00042;7 | BIGINT | 42;7
          INTEGER | 1;1.5 | DECIMAL(18,1) | 1;1.5
          INTEGER | 1;abc | VARCHAR | 1;abc
          INTEGER | 1;;∅ | VARCHAR | 1;;∅
          DECIMAL | 1.250;-0.001 | DECIMAL(18,3) | 1.250;-0.001
          DECIMAL | 1.5;NaN;Infinity | VARCHAR | 1.5;NaN;Infinity
          DECIMAL | 0.1234567890123456789012345678901234567891 | VARCHAR | 0.1234567890123456789012345678901234567891
          FLOAT | 1;1e+30;NaN;-Infinity;5e-324;-0;0.30000000000000004 | DOUBLE | 1;1e+30;NaN;-Infinity;5e-324;-0;0.30000000000000004
          BOOLEAN | t;f;true | BOOLEAN | true;false;true
          BOOLEAN | 1;0;5 | BIGINT | 1;0;5
          DATE | infinity;-infinity;0044-03-15 BC;12345-01-01;2024-01-01 | DATE | infinity;-infinity;-0043-03-15;+12345-01-01;2024-01-01
          DATE | 2021-00-04;0000-00-00;2021-01-04 | DATE | ∅;∅;2021-01-04
          TIME | 24:00:00;10:00:00.000001 | TIME | 24:00:00;10:00:00.000001
          TIME | 838:59:59;-01:00:00 | VARCHAR | 838:59:59;-01:00:00
          TIMESTAMP | 2024-03-10 02:30:00.000001;infinity;0000-00-00 00:00:00;1500-01-01 00:00:00 BC | TIMESTAMP | 2024-03-10T02:30:00.000001;infinity;∅;-1499-01-01T00:00:00
          TIMESTAMPTZ | 2024-02-29 10:00:00.25+00;-infinity;0044-03-15 10:00:00+00 BC | TIMESTAMPTZ | 2024-02-29T10:00:00.25Z;-infinity;-0043-03-15T10:00:00Z
          JSON | {"a": 1.10};null;"nan,]";∅ | JSON | {"a": 1.10};null;"nan,]";∅
          JSON | [1,];{} | VARCHAR | [1,];{}
          BINARY | \\x00ff;\\x;\\xAB | BLOB | \\x00ff;\\x;\\xab
          BINARY | \\x00;é | VARCHAR | \\x00;é
          TEXT | 1;;∅ | VARCHAR | 1;;∅
          """)
  void declaredValuesArriveExactly(
      ColumnType declared, String cells, String storedType, String values) {
    Typed typed = Cells.settle(CellFormat.undecided(), declared, split(cells));

    assertThat(typed.format().storedType()).as(typed.told()).isEqualTo(storedType);
    assertThat(typed.values()).containsExactly(split(values));
  }
}
