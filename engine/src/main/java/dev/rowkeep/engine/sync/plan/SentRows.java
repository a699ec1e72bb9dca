package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.StagedFile;
import dev.rowkeep.engine.read.cell.TypeFinder;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.IntConsumer;

/** Works out what each staged line is known by, and which lines repeat another's key. */
public final class SentRows {
  public static final String STAGE = "stage";

  private final Sql sql;
  private final Shape shape;
  private final Rules rules;
  private final List<String> keyParts = new ArrayList<>();
  private final String lines;
  private final boolean hasRepeats;
  private final List<StagedFile> files;
  private final long skipped;
  private long duplicates;

  /** Hashes are worked out once and kept only if {@code willPair}; a first load streams them. */
  SentRows(Sql sql, Shape shape, Rules rules, boolean willPair) {
    this.sql = sql;
    this.shape = shape;
    this.rules = rules;
    this.files = shape.read().files();
    StringJoiner select = new StringJoiner(", ", "(SELECT rowid AS line, ", " FROM stage)");
    for (String part : RowHashes.keyParts(shape.cells(shape.key()), rules.stream().info())) {
      String name = "key" + keyParts.size();
      keyParts.add(name);
      select.add(part + " AS " + name);
    }
    this.lines = select.add("*").toString();
    Optional<String> suspects;
    if (willPair) {
      sql.run("CREATE TEMP TABLE sent AS SELECT line, _rk_key, _rk_hash FROM " + hashed(lines));
      suspects = alike("sent", Loading.IDENTITY);
    } else {
      suspects = rules.pairsRows() ? alike(lines, quickHash()).map(this::hashed) : Optional.empty();
    }
    hasRepeats = suspects.isPresent();
    skipped = suspects.map(this::rankRepeats).orElse(0L);
  }

  /** The lines that become rows: line, _rk_key, _rk_hash and _rk_occurrence. */
  String kept() {
    return withOccurrence("sent");
  }

  /** The same, with the staged cells. */
  String keptWithCells() {
    return withOccurrence(hashed(lines));
  }

  /** Their staged cells alone. */
  String keptCells() {
    return skipped == 0
        ? STAGE
        : "(FROM stage WHERE rowid NOT IN (SELECT line FROM ranks WHERE skipped))";
  }

  /** Visits the rows of the stage that are known by the same as another. */
  void eachRepeated(IntConsumer visitor) {
    if (hasRepeats) {
      sql.each("SELECT line FROM ranks", row -> visitor.accept(row.getInt(1)));
    }
  }

  long skipped() {
    return skipped;
  }

  /** The skipped lines, but for those that merely gave way to another file's. */
  long duplicates() {
    return duplicates;
  }

  FileRepeats fileRepeats() {
    return hasRepeats
        ? FileRepeats.count(sql, Duplicates.oldestFirst(files), shape.cursor() != null)
        : FileRepeats.NONE;
  }

  List<Warning> duplicatesWarnings() {
    if (duplicates == 0) {
      return List.of();
    }
    if (files.isEmpty()) {
      return List.of(warning(duplicates, "TRUE"));
    }
    List<StagedFile> oldestFirst = Duplicates.oldestFirst(files);
    return sql
        .list(
            "SELECT recency, count(*) FROM ranks WHERE duplicate GROUP BY 1 ORDER BY 1 DESC LIMIT "
                + Duplicates.EXAMPLES,
            row -> Map.entry(row.getInt(1), row.getLong(2)))
        .stream()
        .map(
            file ->
                StagedFile.about(
                    oldestFirst.get(file.getKey()).name(),
                    warning(file.getValue(), "recency = " + file.getKey())))
        .toList();
  }

  private Warning warning(long lines, String condition) {
    List<String> examples =
        sql.list(
            """
            SELECT concat_ws(', ', %s) AS label FROM stage JOIN ranks ON line = stage.rowid
            WHERE duplicate AND %s GROUP BY label ORDER BY min(line) LIMIT %d"""
                .formatted(
                    String.join(", ", shape.cells(shape.key())), condition, Duplicates.EXAMPLES),
            row -> row.getString(1));
    return Duplicates.warning(lines, examples, shape);
  }

  private String hashed(String rows) {
    return "(SELECT *, %s AS _rk_key, %s AS _rk_hash FROM %s)"
        .formatted(RowHashes.ofKeyParts(keyParts), shape.contentHash(), rows);
  }

  /** Equal for lines that are known by the same, and much cheaper than what they are known by. */
  private String quickHash() {
    List<String> cells = keyParts.isEmpty() ? shape.cells(shape.sent()) : keyParts;
    return cells.isEmpty() ? "line < 0" : "hash(%s)".formatted(String.join(", ", cells));
  }

  private String withOccurrence(String rows) {
    return hasRepeats
        ? """
        (SELECT lines.*, coalesce(place, 1) AS _rk_occurrence
        FROM %s lines LEFT JOIN ranks USING (line) WHERE skipped IS NOT TRUE)"""
            .formatted(rows)
        : "(SELECT *, CAST(1 AS BIGINT) AS _rk_occurrence FROM %s)".formatted(rows);
  }

  /** The rows that share a value with another, if there are any. */
  private Optional<String> alike(String rows, String value) {
    long shared =
        sql.run(
            "CREATE TEMP TABLE repeats AS SELECT %s AS shared FROM %s GROUP BY ALL HAVING count(*) > 1"
                .formatted(value, rows));
    return shared == 0
        ? Optional.empty()
        : Optional.of("(FROM %s WHERE (%s) IN (FROM repeats))".formatted(rows, value));
  }

  /** Fills "ranks" with the suspects that really repeat, and says how many are skipped. */
  private long rankRepeats(String suspects) {
    Optional<TypeFinder.Typing> cursor = shape.rankingCursor(sql, STAGE);
    String rows =
        cursor
            .map(
                typing ->
                    "%s JOIN (SELECT rowid AS line, %s AS cursor_value FROM stage) USING (line)"
                        .formatted(suspects, typing.value()))
            .orElse(suspects);
    sql.run(
        """
        CREATE TEMP TABLE ranks AS SELECT line, recency, place, place_in_file, %s AS skipped, %s AS duplicate
        FROM (SELECT *, %s FROM %s QUALIFY count(*) OVER (PARTITION BY %s) > 1)"""
            .formatted(
                Duplicates.isSkipped(rules),
                Duplicates.isCounted(rules),
                Duplicates.places(shape, cursor.isPresent()),
                Duplicates.withRecency(rows, shape),
                Loading.IDENTITY));
    long[] lines = {0};
    sql.each(
        "SELECT count_if(skipped), count_if(duplicate) FROM ranks",
        row -> {
          lines[0] = row.getLong(1);
          duplicates = row.getLong(2);
        });
    return lines[0];
  }
}
