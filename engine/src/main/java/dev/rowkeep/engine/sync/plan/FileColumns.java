package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.StagedFile;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Subject;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks that each file of a read belongs with the others, which the read as one cannot show. */
final class FileColumns {
  private FileColumns() {}

  static void check(Staged read, Table before, Rules rules, List<Column> key) {
    Map<List<Field>, StagedFile> kinds = new LinkedHashMap<>();
    for (StagedFile file : read.files()) {
      // An empty list of records says nothing about its fields.
      if (!file.outline().fields().isEmpty()) {
        kinds.putIfAbsent(file.outline().fields(), file);
      }
    }
    kinds.values().forEach(file -> requireKey(file, key));
    if (kinds.isEmpty()) {
      return;
    }
    StagedFile widest =
        kinds.values().stream()
            .max(Comparator.comparingInt(file -> file.outline().fields().size()))
            .orElseThrow();
    // Nothing else looks at what is appended.
    boolean goesByTable = !rules.pairsRows() && !before.columns().isEmpty();
    Set<String> usual =
        folded(goesByTable ? before.columns().stream().map(Column::origin) : headers(widest));
    for (StagedFile file : kinds.values()) {
      if (Collections.disjoint(usual, folded(headers(file)))) {
        throw StagedFile.about(
            file.name(),
            new RowkeepException(
                ErrorCode.BAD_FORMAT,
                "The file shares no column with %s: it has %s."
                    .formatted(
                        goesByTable ? "the table" : Words.quote(widest.name()), described(file)),
                "Give it the same header, move it away, or narrow the source to a pattern such as stock_*.csv."));
      }
    }
  }

  /** A file that lacks the key would otherwise pass for rows whose key is empty. */
  private static void requireKey(StagedFile file, List<Column> key) {
    for (Column column : key) {
      String name = column.origin();
      if (!name.equals(FileChoice.COLUMN)
          && headers(file).map(Names::fold).noneMatch(Names.fold(name)::equals)) {
        throw StagedFile.about(
            file.name(),
            new RowkeepException(
                    ErrorCode.KEY_COLUMN_MISSING,
                    "The file lacks the key column %s: it has %s."
                        .formatted(Words.quote(column.name()), described(file)),
                    "Restore it in that file, move the file away, or choose another key.")
                .with(Remedy.stream("key", null))
                .about(Subject.column(column.name())));
      }
    }
  }

  private static Stream<String> headers(StagedFile file) {
    return file.outline().fields().stream().map(Field::name);
  }

  /** Empty names count only where there is no header at all. */
  private static Set<String> folded(Stream<String> headers) {
    Set<String> all = headers.map(Names::fold).collect(Collectors.toCollection(HashSet::new));
    all.remove(FileChoice.COLUMN);
    if (all.size() > 1) {
      all.remove("");
    }
    return all;
  }

  private static String described(StagedFile file) {
    return headers(file).allMatch(String::isBlank)
        ? "no header"
        : Words.quoteAll(headers(file).toList());
  }
}
