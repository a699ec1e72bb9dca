package dev.rowkeep.engine.history;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads the cursors of one table's feed. After its place, a cursor has a mark of the
 * commit that it has reached, which no other table shares, and one of the column names handed out.
 */
final class FeedCursors {
  private static final Pattern CURSOR =
      Pattern.compile(
          "(\\d{1,18})(?:-(\\d{1,18})-(\\d{1,18})(-all)?)?(?:\\.(\\p{XDigit}{8})(\\p{XDigit}{8}))?");

  private final Commits commits;
  private final Table now;

  /**
   * Part of the way from one version to another: the rows up to {@code id} are handed out.
   *
   * @param resends whether unchanged rows are due too, because the copy has other column names
   */
  record Place(long from, long to, long id, boolean resends) {
    static Place at(long version) {
      return new Place(version, version + 1, 0, false);
    }

    /** The newest version of which rows are handed out. */
    long reached() {
      return id == 0 ? from : to;
    }
  }

  FeedCursors(Commits commits, Table now) {
    this.commits = commits;
    this.now = now;
  }

  /** Equal for two versions between which an unchanged row reads the same. */
  static String names(Table table) {
    Map<Integer, String> names = new TreeMap<>();
    table.columns().forEach(column -> names.put(column.number(), column.name()));
    return digest(names + " " + table.rewrites());
  }

  String write(Place place) {
    String position =
        place.id() == 0
            ? Long.toString(place.from())
            : place.from() + "-" + place.to() + "-" + place.id() + (place.resends() ? "-all" : "");
    return position + "." + mark(place.reached()) + names(commits.at(place.reached()));
  }

  Place read(@Nullable String cursor) {
    long oldest = commits.oldest();
    if (cursor == null || cursor.isEmpty() || cursor.equals("0")) {
      return new Place(0, Math.max(1, oldest), 0, false);
    }
    if (cursor.equals(ChangeFeed.LATEST)) {
      return Place.at(now.version());
    }
    Matcher parts = CURSOR.matcher(cursor);
    if (!parts.matches()) {
      throw invalid(cursor);
    }
    Place place = place(parts);
    String mark = parts.group(5);
    if (place.to() <= place.from() || (mark == null && place.reached() > now.version())) {
      throw invalid(cursor);
    }
    if ((place.from() == 0 ? place.to() : place.from()) < oldest) {
      throw startAgain("The changes after that cursor are no longer kept.");
    }
    if (mark == null ? now.marksCursors() : !mark.equals(mark(place.reached()))) {
      throw startAgain(
          "That cursor is not from this table as it stands. The table may have been added anew, or restored from a backup.");
    }
    // Dropping a column rewrites the past, so only the cursor still knows that the copy has it.
    return mark == null || parts.group(6).equals(names(commits.at(place.reached())))
        ? place
        : new Place(place.from(), place.to(), 0, true);
  }

  private static Place place(Matcher parts) {
    long from = Long.parseLong(parts.group(1));
    return parts.group(2) == null
        ? Place.at(from)
        : new Place(
            from,
            Long.parseLong(parts.group(2)),
            Long.parseLong(parts.group(3)),
            parts.group(4) != null);
  }

  /** Another store may give out the same id and version, but not at the same moment. */
  private String mark(long version) {
    return digest(now.id() + " " + commits.making(version).map(c -> "" + c.at()).orElse(""));
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString().substring(0, 8);
  }

  private static RowkeepException invalid(String cursor) {
    return new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        "%s is not a cursor of this table's feed.".formatted(Words.quote(cursor)),
        "Give the cursor of the last reply, 'latest', or none to start from the beginning.");
  }

  private static RowkeepException startAgain(String why) {
    return new RowkeepException(
        ErrorCode.NOT_KEPT, why, "Empty your copy and start again without a cursor.");
  }
}
