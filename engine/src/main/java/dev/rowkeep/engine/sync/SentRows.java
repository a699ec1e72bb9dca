package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.cell.TypeFinder;
import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.table.Loading;
import dev.rowkeep.spi.Warning;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;

/** Works out what each staged line is known by, and which lines repeat another's key. */
final class SentRows {
  static final String STAGE = "stage";

  private final Sql sql;
  private final Shape shape;
  private final Rules rules;
  private final String hashes;
  private final String identities;
  private final boolean hasRepeats;
  private final long duplicates;

  /** Hashes are worked out once and kept only if {@code willPair}; a first load streams them. */
  SentRows(Sql sql, Shape shape, Rules rules, boolean willPair) {
    this.sql = sql;
    this.shape = shape;
    this.rules = rules;
    String key = shape.keyHash();
    String content = shape.contentHash();
    this.hashes = "%s AS _rk_key, %s AS _rk_hash".formatted(key, content);
    sql.run(
        "CREATE TEMP %s sent AS SELECT rowid AS line, %s FROM stage"
            .formatted(willPair ? "TABLE" : "VIEW", hashes));
    // Spelled out, so that a row with a key is not hashed whole just to look for repeats.
    this.identities =
        willPair
            ? "(SELECT line, %s AS known_by FROM sent)".formatted(Loading.IDENTITY)
            : "(SELECT rowid AS line, coalesce(%s, %s) AS known_by FROM stage)"
                .formatted(key, content);
    hasRepeats = rules.pairsRows() && findRepeats();
    duplicates = hasRepeats ? rankRepeats() : 0;
  }

  /** The lines that become rows: line, _rk_key, _rk_hash and _rk_occurrence. */
  String kept() {
    return withOccurrence("SELECT * FROM sent");
  }

  /** The same, with the staged cells. */
  String keptWithCells() {
    return withOccurrence("SELECT rowid AS line, %s, * FROM stage".formatted(hashes));
  }

  /** Visits the rows of the stage that are known by the same as another. */
  void eachRepeated(IntConsumer visitor) {
    if (hasRepeats) {
      sql.each(
          "SELECT line FROM %s WHERE known_by IN (FROM repeats)".formatted(identities),
          row -> visitor.accept(row.getInt(1)));
    }
  }

  long duplicates() {
    return duplicates;
  }

  Optional<Warning> duplicatesWarning() {
    if (duplicates == 0) {
      return Optional.empty();
    }
    List<String> examples =
        sql.list(
            """
            SELECT concat_ws(', ', %s) AS label FROM stage JOIN ranks ON line = stage.rowid
            WHERE skipped GROUP BY label ORDER BY min(line) LIMIT %d"""
                .formatted(String.join(", ", shape.cells(shape.key())), Duplicates.EXAMPLES),
            row -> row.getString(1));
    return Optional.of(Duplicates.warning(duplicates, examples, shape));
  }

  private String withOccurrence(String lines) {
    return hasRepeats
        ? """
        (SELECT lines.*, coalesce(place, 1) AS _rk_occurrence
        FROM (%s) lines LEFT JOIN ranks USING (line) WHERE skipped IS NOT TRUE)"""
            .formatted(lines)
        : "(SELECT *, CAST(1 AS BIGINT) AS _rk_occurrence FROM (%s))".formatted(lines);
  }

  private boolean findRepeats() {
    sql.run(
        "CREATE TEMP TABLE repeats AS SELECT known_by FROM %s GROUP BY ALL HAVING count(*) > 1"
            .formatted(identities));
    return sql.number("SELECT count(*) FROM repeats") > 0;
  }

  private long rankRepeats() {
    Optional<TypeFinder.Typing> cursor = shape.rankingCursor(sql, STAGE);
    String lines =
        cursor
            .map(
                typing ->
                    "sent JOIN (SELECT rowid AS line, %s AS cursor_value FROM stage) USING (line)"
                        .formatted(typing.value()))
            .orElse("sent");
    sql.run(
        """
        CREATE TEMP TABLE ranks AS SELECT line, %s AS place, %s AS skipped
        FROM %s WHERE %s IN (SELECT known_by FROM repeats) QUALIFY place > 1"""
            .formatted(
                Duplicates.place(rules, cursor.isPresent()),
                Duplicates.isSkipped(rules),
                lines,
                Loading.IDENTITY));
    return sql.number("SELECT count(*) FROM ranks WHERE skipped");
  }
}
