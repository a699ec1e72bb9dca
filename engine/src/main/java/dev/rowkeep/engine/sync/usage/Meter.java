package dev.rowkeep.engine.sync.usage;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.spi.Slugs;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;

/** Something that is counted by the month. */
public enum Meter {
  ROWS_SYNCED,
  RENDERS,
  MODEL_CALLS,
  INPUT_TOKENS,
  OUTPUT_TOKENS;

  /** Within {@code Store.write}, whose transactions take turns. The amount may be negative. */
  public void add(Sql sql, Instant when, long amount) {
    String update = "UPDATE rowkeep.usage SET amount = amount + ? WHERE month = ? AND meter = ?";
    if (amount != 0 && sql.run(update, amount, month(when), Slugs.of(this)) == 0) {
      sql.run(
          "INSERT INTO rowkeep.usage (month, meter, amount) VALUES (?, ?, ?)",
          month(when),
          Slugs.of(this),
          amount);
    }
  }

  public long read(Sql sql, Instant when) {
    return sql.number(
        "SELECT sum(amount) FROM rowkeep.usage WHERE month = ? AND meter = ?",
        month(when),
        Slugs.of(this));
  }

  static String month(Instant when) {
    return YearMonth.from(when.atOffset(ZoneOffset.UTC)).toString();
  }
}
