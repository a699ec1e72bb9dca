package dev.rowkeep.engine.read.cell;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.cell.TypeFinder.Candidate;
import dev.rowkeep.engine.read.cell.TypeFinder.Typing;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Warning;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Types lists of cells in a real work area, and checks that no spelling is lost on the way. */
final class Cells {
  /** A typed column, with its values as export text. */
  record Typed(CellFormat format, List<String> values, int spellings, List<Warning> warnings) {
    List<Remedy> remedies() {
      return warnings.stream().flatMap(warning -> warning.remedies().stream()).toList();
    }

    String told() {
      return warnings.stream().map(w -> w.code() + ": " + w.message()).collect(joining("\n"));
    }
  }

  static final Sql WORK = DuckDb.inMemory(Path.of("target", "cell-spill"), 256L << 20).connect();

  private Cells() {}

  static Typed infer(String... cells) {
    return settle(CellFormat.undecided(), null, cells);
  }

  static Typed after(Typed before, String... cells) {
    return settle(before.format(), before.format().declared(), cells);
  }

  static void stage(String... cells) {
    WORK.run("CREATE OR REPLACE TEMP TABLE staged (c VARCHAR)");
    if (cells.length > 0) {
      WORK.run(
          "INSERT INTO staged VALUES " + String.join(",", Collections.nCopies(cells.length, "(?)")),
          (Object[]) cells);
    }
  }

  static Typed settle(CellFormat current, ColumnType declared, String... cells) {
    stage(cells);
    Typing typing =
        TypeFinder.settle(WORK, "staged", List.of(new Candidate("size", "c", current, declared)))
            .get(0);
    CellFormat format = typing.format();
    WORK.run(
        "CREATE OR REPLACE TEMP TABLE stored AS SELECT c, %s AS v, CAST(%s AS VARCHAR) AS s FROM staged"
            .formatted(typing.value(), typing.spelling() == null ? "NULL" : typing.spelling()));
    List<String> values = new ArrayList<>();
    WORK.each(
        "SELECT c, s, %s, %s, v IS NOT DISTINCT FROM %s, typeof(v) = typeof(NULL::%s) FROM stored"
            .formatted(
                format.print("v"), format.plain("v"), format.parse("c"), format.storedType()),
        row -> {
          String cell = row.getString(1);
          String printed = row.getString(3);
          assertThat(row.getString(2))
              .as("spelling of %s under %s", cell, format)
              .isEqualTo(Objects.equals(printed, cell) ? null : cell);
          assertThat(row.getBoolean(5)).as("parse of %s under %s", cell, format).isTrue();
          assertThat(row.getBoolean(6)).as("stored type under %s", format).isTrue();
          values.add(row.getString(4));
        });
    return new Typed(
        format, values, (int) WORK.number("SELECT count(s) FROM stored"), typing.warnings());
  }
}
