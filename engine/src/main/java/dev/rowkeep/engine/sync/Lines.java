package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.format.Staged;
import dev.rowkeep.engine.sql.Sql;

/** The stage's row ids, which number its lines in the origin's order. */
record Lines(long first, int count) {
  static Lines of(Sql sql, Staged read) {
    return new Lines(sql.number("SELECT min(rowid) FROM stage"), Math.toIntExact(read.rows()));
  }
}
