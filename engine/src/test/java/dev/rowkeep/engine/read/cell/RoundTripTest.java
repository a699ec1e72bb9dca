package dev.rowkeep.engine.read.cell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.read.cell.Cells.Typed;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.testkit.Fuzz;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Seeded values, spelled by the JDK's formatters. {@link Cells} checks each cell's spelling. */
class RoundTripTest {
  private static final int ROUNDS = Fuzz.rounds(40);
  private final Random random = Fuzz.random();

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @Test
  void numbersKeepTheirValue() {
    for (int round = 0; round < ROUNDS; round++) {
      String marks = pick(".,", ",.", ", ", ",\u202f", ".'");
      DecimalFormatSymbols symbols = new DecimalFormatSymbols(Locale.ROOT);
      symbols.setDecimalSeparator(marks.charAt(0));
      symbols.setGroupingSeparator(marks.charAt(1));
      String around = pick("N", "N", "$N", "N €", "N'%'", "'CHF' N", "N 'kr.'");
      int places = 1 + random.nextInt(8);
      int bits = 8 + random.nextInt(85);
      List<BigDecimal> values = new ArrayList<>();
      List<String> cells = new ArrayList<>();
      for (int row = 0; row < 90; row++) {
        BigDecimal value =
            new BigDecimal(new java.math.BigInteger(1 + random.nextInt(bits), random), places);
        values.add(random.nextBoolean() ? value : value.negate());
        String digits = pick("0.", "#,##0.") + pick("0", "#").repeat(places);
        String positive = around.replace("N", digits);
        String negative = pick("-" + positive, "(" + positive + ")", "−" + positive);
        cells.add(
            new DecimalFormat(positive + ";" + negative, symbols).format(values.get(row))
                + pick("", "", "", " "));
      }

      Typed typed = Cells.infer(cells.toArray(String[]::new));

      assertThat(typed.format().type())
          .as("%s %s", typed.told(), cells)
          .isEqualTo(ColumnType.DECIMAL);
      for (int row = 0; row < cells.size(); row++) {
        assertThat(new BigDecimal(typed.values().get(row)))
            .as(cells.get(row))
            .isEqualByComparingTo(values.get(row));
      }
    }
  }

  @Test
  void momentsKeepTheirValue() {
    for (int round = 0; round < ROUNDS; round++) {
      String ordered = pick("dd.MM.yyyy", "d/M/yyyy", "M/d/yy", "MM-dd-yyyy", "dd/MM/yy");
      boolean zoned = random.nextBoolean();
      List<LocalDateTime> values = new ArrayList<>();
      List<String> cells = new ArrayList<>();
      for (int row = 0; row < 90; row++) {
        String date =
            pick(ordered, ordered, "yyyy-MM-dd", "yyyy/M/d", "d-MMM-yy", "EEEE, MMMM d, yyyy");
        String clock = pick(" HH:mm:ss", " H:mm:ss.SSS", ", h:mm:ss a", "'T'HH:mm:ss.SSSSSS");
        OffsetDateTime moment =
            Instant.ofEpochSecond(
                    random.nextInt(Integer.MAX_VALUE),
                    clock.contains("S") ? random.nextInt(1000) * 1_000_000L : 0)
                .atOffset(ZoneOffset.ofTotalSeconds(zoned ? (random.nextInt(49) - 24) * 1800 : 0));
        values.add(LocalDateTime.ofInstant(moment.toInstant(), ZoneOffset.UTC));
        String zone = zoned ? pick("XXX", " xx", "xxx") : "";
        cells.add(DateTimeFormatter.ofPattern(date + clock + zone, Locale.US).format(moment));
      }

      Typed typed = Cells.infer(cells.toArray(String[]::new));

      assertThat(typed.format().type())
          .as(typed.told())
          .isEqualTo(zoned ? ColumnType.TIMESTAMPTZ : ColumnType.TIMESTAMP);
      for (int row = 0; row < cells.size(); row++) {
        assertThat(LocalDateTime.parse(typed.values().get(row).replace("Z", "")))
            .as(cells.get(row))
            .isEqualTo(values.get(row));
      }
    }
  }

  @Test
  void damagedCellsNeverFailOrVanish() {
    String noise = "0123456789019.,-+eE:/ %$()TZ'#\\\n\0é";
    for (int round = 0; round < ROUNDS * 4; round++) {
      String model =
          pick(
              "12",
              "-1,234.50",
              "$5.5",
              "1,5 €",
              "7%",
              "1e-30",
              "9223372036854775807",
              "TRUE",
              "2024-02-29",
              "31.12.24",
              "3 May 2024",
              "11:59:59 PM",
              "2024-01-01T10:00:00+05:30",
              "294247-01-01 00:00:00",
              "5874897-12-31",
              "1/13/2024 9:00:00.5",
              "\\x00ff",
              "[1]");
      String[] cells = {model, model, model, model};
      for (int row = 1 + random.nextInt(3); row < cells.length; row++) {
        int at = random.nextInt(model.length());
        cells[row] =
            model.substring(0, at)
                + noise.charAt(random.nextInt(noise.length()))
                + model.substring(at + random.nextInt(2));
      }
      ColumnType type = ColumnType.values()[1 + random.nextInt(10)];
      CellFormat known = Cells.infer(model).format();

      Typed inferred = Cells.settle(known, null, cells);
      Typed declared = Cells.settle(CellFormat.undecided(), type, cells);
      Typed chosen = Cells.settle(known.chosen(type, null, null), null, cells);

      assertThat(inferred.values()).as(Arrays.toString(cells)).doesNotContainNull();
      assertThat(declared.values().contains(null)).isEqualTo(declared.told().contains("cell-"));
      assertThat(chosen.values().contains(null)).isEqualTo(chosen.told().contains("cell-"));
      assertThat(chosen.format().type()).isEqualTo(type);
    }
  }
}
