package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Warning;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides which rows an incremental read takes, and where the next one starts. */
record CursorPlanner(
    Cursor cursor,
    DatabaseSettings settings,
    Instant settledAt,
    Set<String> openWriters,
    Consumer<Warning> warnings) {

  /** The rows to read, null for all, and what to save with them. */
  record Step(@Nullable String condition, ReadResult result) {
    Step withState(String state) {
      return new Step(condition, new ReadResult(state, result.more(), null));
    }
  }

  Step everything(CursorState state) throws SQLException {
    return last(null, advanced(state.steppedTo(null, 0)));
  }

  /** The next read; {@code resumed} when an earlier run began the steps that it belongs to. */
  Step next(CursorState state, boolean resumed) throws SQLException {
    String after = state.after();
    if (after == null && state.from() != null) {
      return last(cursor.notBefore(state.from()), advanced(state));
    }
    // The first step fixes where later syncs start, so they cover what changed between steps.
    CursorState end = after == null ? advanced(state) : state.steppedTo(null, 0);
    // Each step doubles what is done. Without an index each one scans the table, so few are made.
    long rows = Math.max(settings.stepRows(), state.rowsDone());
    String upTo = cursor.valueAbove(after, rows);
    if (upTo != null) {
      String saved = end.steppedTo(upTo, state.rowsDone() + rows).save();
      return new Step(cursor.between(after, upTo), new ReadResult(saved, true, null));
    }
    boolean catchUp = resumed && end.from() != null;
    return new Step(
        after == null ? null : cursor.above(after), new ReadResult(end.save(), catchUp, null));
  }

  private CursorState advanced(CursorState state) throws SQLException {
    return state.advancedTo(cursor.mark(settings, settledAt, warnings), openWriters);
  }

  private static Step last(@Nullable String condition, CursorState state) {
    return new Step(condition, new ReadResult(state.save(), false, null));
  }
}
