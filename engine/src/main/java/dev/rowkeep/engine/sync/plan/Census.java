package dev.rowkeep.engine.sync.plan;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.store.table.Table;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Finds the deletions that a read of changes does not tell of. Each row of the origin is stored or
 * was just sent, so if it has as many as those, none is gone.
 *
 * @param total how many rows the origin has
 * @param stageKeys stages all its keys, as of the same moment, in the work table of that name
 */
public record Census(long total, Function<String, Staged> stageKeys) {
  /** Adds the live rows that the origin lacks to "pairs". False if the numbers still differ. */
  boolean pairUnlisted(Sql sql, Shape shape, Table before, StoredRows stored) {
    long expected =
        before.tally().live()
            + sql.number("SELECT count(line) - count(*) FILTER (NOT was_orphaned) FROM pairs");
    if (expected <= total) {
      return expected == total;
    }
    if (stageKeys.apply("listed").rows() != total) {
      return false;
    }
    // As text, which costs half as much as hashing each key.
    String cells =
        IntStream.range(0, shape.key().size()).mapToObj(i -> "c" + i).collect(joining(", "));
    long gone =
        sql.run(
            """
            INSERT INTO pairs BY NAME
            SELECT _rk_id, _rk_position AS old_position, FALSE AS was_orphaned, _rk_key, FALSE AS stale
            FROM (FROM %s ANTI JOIN listed USING (%s)) ANTI JOIN pairs USING (_rk_id)"""
                .formatted(stored.liveKeys(shape.key()), cells));
    return expected - gone == total;
  }
}
