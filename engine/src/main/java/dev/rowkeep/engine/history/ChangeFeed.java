package dev.rowkeep.engine.history;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.TableRef;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hands out a table's changes in order, so that another system can keep a copy of it. */
public final class ChangeFeed {
  /** Stands for the cursor at the end of the feed. */
  public static final String LATEST = "latest";

  private static final int MOST_COMMITS = 20;
  private static final Pattern CURSOR = Pattern.compile("(\\d{1,18})(?:-(\\d{1,18})-(\\d{1,18}))?");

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

  /** Part of the way from one version to another: the rows up to {@code id} are handed out. */
  private record Place(long from, long to, long id) {
    static Place at(long version) {
      return new Place(version, version + 1, 0);
    }

    String cursor() {
      return id == 0 ? Long.toString(from) : from + "-" + to + "-" + id;
    }
  }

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
    Place place = start(commits, now, cursor);
    List<Event> events = new ArrayList<>();
    for (int i = 0;
        i < MOST_COMMITS && place.from() < now.version() && events.size() < limit;
        i++) {
      Table from =
          place.from() == 0 ? Table.unborn(now.id(), now.name()) : commits.at(place.from());
      Comparison comparison = Comparison.between(work, now, from, commits.at(place.to()));
      Commit commit = commits.making(place.to()).orElseThrow();
      comparison.keepAfter(place.id());
      List<RowChange> rows = comparison.rows(0, limit - events.size());
      Set<Long> orphans = rows.isEmpty() ? Set.of() : orphans(work);
      rows.stream()
          .filter(row -> row.change() != Change.NEW || row.after() != null)
          .forEach(row -> events.add(Event.of(commit, row, orphans.contains(row.id()))));
      place =
          comparison.count() > rows.size()
              ? new Place(place.from(), place.to(), rows.get(rows.size() - 1).id())
              : Place.at(place.to());
    }
    return new Batch(events, place.cursor(), place.from() < now.version());
  }

  private static Set<Long> orphans(WorkArea work) {
    return Set.copyOf(
        work.sql().list("SELECT _rk_id FROM new_rows WHERE _rk_orphaned", row -> row.getLong(1)));
  }

  private static Place start(Commits commits, Table now, @Nullable String cursor) {
    long oldest = commits.oldest();
    if (cursor == null || cursor.isEmpty() || cursor.equals("0")) {
      return new Place(0, Math.max(1, oldest), 0);
    }
    if (cursor.equals(LATEST)) {
      return Place.at(now.version());
    }
    Matcher parts = CURSOR.matcher(cursor);
    Place place = null;
    if (parts.matches()) {
      long from = Long.parseLong(parts.group(1));
      place =
          parts.group(2) == null
              ? Place.at(from)
              : new Place(from, Long.parseLong(parts.group(2)), Long.parseLong(parts.group(3)));
    }
    if (place == null
        || place.to() <= place.from()
        || place.to() > now.version() + (place.id() == 0 ? 1 : 0)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s is not a cursor of this table's feed.".formatted(Words.quote(cursor)),
          "Give the cursor of the last reply, 'latest', or none to start from the beginning.");
    }
    if ((place.from() == 0 ? place.to() : place.from()) < oldest) {
      throw new RowkeepException(
          ErrorCode.NOT_KEPT,
          "The changes after that cursor are no longer kept.",
          "Empty your copy and start again without a cursor.");
    }
    return place;
  }
}
