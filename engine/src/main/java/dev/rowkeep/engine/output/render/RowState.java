package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.spi.Slugs;
import java.util.Locale;

/** Where a row stands with one template. */
public enum RowState {
  NOT_CHECKED,
  READY,
  INVALID,
  QUEUED,
  RENDERING,
  DONE,
  FAILED,
  EXPIRED,
  /** Taken out by hand. */
  LEFT_OUT,
  FILTERED_OUT,
  ORPHANED;

  /** Whether the template is for a row in this state. */
  boolean isChosen() {
    return compareTo(EXPIRED) <= 0;
  }

  /** "Not checked". */
  public String label() {
    return name().charAt(0) + Slugs.of(this).substring(1).replace('-', ' ');
  }

  String sql() {
    return Sql.text(Slugs.of(this));
  }

  static RowState of(String stored) {
    return valueOf(stored.toUpperCase(Locale.ROOT).replace('-', '_'));
  }
}
