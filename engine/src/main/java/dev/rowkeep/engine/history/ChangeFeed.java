package dev.rowkeep.engine.history;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.history.FeedCursors.Place;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.Change;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands out a table's changes in order, so that another system can keep a copy of it. */
public final class ChangeFeed {
  /** Stands for the cursor at the end of the feed. */
  public static final String LATEST = "latest";

  private static final int MOST_COMMITS = 20;
  private static final long MOST_BYTES = 8L << 20;

  /** Such a change is void if the row is not there afterwards, as once it is purged. */
  private static final Set<Change> KEEP_A_ROW = Set.of(Change.NEW, Change.UPDATED);

  private final Store store;

  /**
   * A {@link RowChange} with its commit.
   *
   * @param run null for a change that a user made by hand
   * @param orphaned whether the row is an orphan afterwards
   */
  public record Event(
      @Nullable Long run,
      Instant at,
      Change change,
      long id,
      List<String> key,
      boolean orphaned,
      @Nullable Map<String, @Nullable String> before,
      @Nullable Map<String, @Nullable String> after,
      List<String> changed) {
    static Event of(Commit commit, RowChange row, boolean orphaned) {
      return new Event(
          commit.run(),
          commit.at(),
          row.change(),
          row.id(),
          row.key(),
          orphaned,
          row.before(),
          row.after(),
          row.changed());
    }
  }

  /**
   * @param cursor where to go on from
   * @param more whether there is more already
   */
  public record Batch(List<Event> changes, String cursor, boolean more) {}

  public ChangeFeed(Store store) {
    this.store = store;
  }

  /** Without a cursor, the rows of the oldest kept version come first, all as new. */
  public Batch after(String table, @Nullable String cursor, long limit) {
    if (limit < 1 || limit > 10 * RunChanges.MOST_PER_PAGE) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT, "The limit is out of range.", "Give 1 to 10,000.");
    }
    try (WorkArea work = store.openWorkArea()) {
      return work.snapshot(sql -> read(work, sql, TableRef.find(sql, table), cursor, (int) limit));
    }
  }

  private static Batch read(
      WorkArea work, Sql sql, TableRef target, @Nullable String cursor, int limit) {
    Table now = target.table();
    Commits commits = new Commits(sql, target);
    FeedCursors cursors = new FeedCursors(commits, now);
    Place place = cursors.read(cursor);
    List<Event> events = new ArrayList<>();
    long bytesLeft = MOST_BYTES;
    for (int i = 0;
        i < MOST_COMMITS && place.from() < now.version() && events.size() < limit && bytesLeft > 0;
        i++) {
      Table from =
          place.from() == 0 ? Table.unborn(now.id(), now.name()) : commits.at(place.from());
      Table to = commits.at(place.to());
      boolean resends = place.resends() || !FeedCursors.names(from).equals(FeedCursors.names(to));
      int room = limit - events.size();
      // One more than there is room for shows whether the commit goes on.
      Comparison comparison =
          Comparison.ofStep(work, now, new PastRows.Step(from, to, resends, place.id(), room + 1));
      List<Long> sizes = comparison.sizes();
      int taken = 0;
      while (taken < Math.min(room, sizes.size()) && bytesLeft > 0) {
        bytesLeft -= sizes.get(taken++);
      }
      Commit commit = commits.making(place.to()).orElseThrow();
      List<RowChange> rows = comparison.rows(0, taken);
      Set<Long> orphans = rows.isEmpty() ? Set.of() : orphans(work);
      rows.stream()
          .filter(row -> row.after() != null || !KEEP_A_ROW.contains(row.change()))
          .forEach(row -> events.add(Event.of(commit, row, orphans.contains(row.id()))));
      place =
          sizes.size() > taken
              ? new Place(place.from(), place.to(), rows.get(taken - 1).id(), place.resends())
              : Place.at(place.to());
    }
    return new Batch(events, cursors.write(place), place.from() < now.version());
  }

  private static Set<Long> orphans(WorkArea work) {
    return Set.copyOf(
        work.sql().list("SELECT _rk_id FROM new_rows WHERE _rk_orphaned", row -> row.getLong(1)));
  }
}
