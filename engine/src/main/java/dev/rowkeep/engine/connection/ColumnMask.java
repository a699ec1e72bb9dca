package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.Intake;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.Withheld;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.cell.Display;
import dev.rowkeep.engine.read.staging.OpenEnd;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Notation;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Empties or hashes a stream's private columns in a staged read, before anything looks at it. */
public final class ColumnMask implements Intake.Screen {

  private final StreamChoice stream;
  private final Privacy privacy;
  private final @Nullable CellHashes hashes;

  ColumnMask(StreamChoice stream, Supplier<CellHashes> hashes) {
    this.stream = stream;
    this.privacy = stream.privacy();
    this.hashes = privacy.hashed().isEmpty() ? null : hashes.get();
  }

  /** Every field keeps its place. A stricter mask may be applied to the result. */
  @Override
  public Staged apply(Sql work, String table, Staged read) {
    List<String> names = Privacy.namesOf(read.fields());
    List<Field> fields = new ArrayList<>(read.fields());
    Map<String, Display> displays = new HashMap<>(read.displays());
    Map<Integer, Notation> notations = new HashMap<>(read.notations());
    Map<Integer, CellFormat> formats = new HashMap<>(read.formats());
    List<Warning> warnings = new ArrayList<>(read.warnings());
    List<Treatment> treatments = new ArrayList<>();
    Set<Integer> emptied = new HashSet<>();
    for (int i = 0; i < fields.size(); i++) {
      String cell = "c" + i;
      Treatment treatment = privacy.of(names.get(i), fields.get(i).type());
      if (!read.withheld().fields().contains(i)) {
        treatments.add(treatment);
      }
      if (treatment == Treatment.INCLUDE) {
        emptyHolders(work, table, cell, names.get(i)).ifPresent(warnings::add);
        continue;
      }
      if (treatment == Treatment.EXCLUDE) {
        emptied.add(i);
      } else {
        fields.set(i, new Field(fields.get(i).name(), ColumnType.TEXT));
      }
      work.run(
          "ALTER TABLE %s ALTER %s TYPE VARCHAR USING %s"
              .formatted(table, cell, treatment == Treatment.HASH ? hash(cell) : "NULL"));
      displays.remove(cell);
      notations.remove(i);
      formats.replace(i, CellFormat.plain(ColumnType.TEXT));
    }
    return new Staged(
        fields,
        read.rows(),
        read.headerIsComplete(),
        read.dialect(),
        read.suggestsDecimalComma(),
        warnings,
        read.notices(),
        read.openEnds().stream()
            .map(end -> masked(work, end, inItsOrder(end, treatments)))
            .toList(),
        read.gaps(),
        displays,
        notations,
        formats,
        new Withheld(emptied, null, List.of()),
        read.files());
  }

  /** A private field has no column of its own in a record that sends its parent as a list. */
  private Optional<Warning> emptyHolders(Sql work, String table, String cell, String column) {
    long cells = 0;
    for (String name : privacy.names()) {
      if (Privacy.isInside(name, column)) {
        cells +=
            work.run(
                "UPDATE %s SET %s = NULL WHERE contains(lower(%2$s), ?)".formatted(table, cell),
                '"' + Names.fold(name.substring(name.lastIndexOf('.') + 1)) + '"');
      }
    }
    return cells == 0
        ? Optional.empty()
        : Optional.of(
            new Warning(
                    "private-inside",
                    "Emptied %s of %s with an excluded or hashed field inside."
                        .formatted(Words.count(cells, "cell"), Words.quote(column)))
                .about(Subject.column(column)));
  }

  /** One of several files has its columns in an order of its own. */
  private List<Treatment> inItsOrder(OpenEnd end, List<Treatment> treatments) {
    if (end.file() == null || end.headers().stream().allMatch(String::isBlank)) {
      return treatments;
    }
    return end.headers().stream()
        .map(header -> header.isBlank() ? Treatment.EXCLUDE : privacy.of(header))
        .toList();
  }

  /** The hash of a cell that may be cut is no start of the whole cell's, but nothing is. */
  private OpenEnd masked(Sql work, OpenEnd end, List<Treatment> treatments) {
    List<String> headers = new ArrayList<>();
    List<String> cells = new ArrayList<>();
    int last = end.cells().size() - 1;
    for (int i = 0; i < end.headers().size(); i++) {
      if (treatments.get(i) == Treatment.EXCLUDE) {
        continue;
      }
      headers.add(end.headers().get(i));
      if (i <= last && treatments.get(i) == Treatment.INCLUDE) {
        cells.add(end.cells().get(i));
      } else if (i <= last) {
        cells.add(i == last ? "" : hashOf(work, end.cells().get(i)));
      }
    }
    return new OpenEnd(headers, cells, end.isShort(), end.file());
  }

  private String hashOf(Sql work, String text) {
    String query = "SELECT coalesce(%s, '') FROM (SELECT CAST(? AS VARCHAR) AS cell)";
    return work.first(query.formatted(hash("cell")), row -> row.getString(1), text).orElseThrow();
  }

  private String hash(String cell) {
    return Objects.requireNonNull(hashes).of(cell, stream.info());
  }
}
