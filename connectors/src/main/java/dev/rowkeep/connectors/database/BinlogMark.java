package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * The log's end just before a snapshot. A transaction is logged before others can see it, for
 * seconds if the server waits for a replica, so the snapshot may lack the last few. Counting those
 * takes the place of the global lock that would otherwise be needed.
 *
 * @param unseen how many of the last transactions before the end the snapshot may lack
 * @param prepared the XA transactions whose commits the snapshot may lack, wherever they are
 */
record BinlogMark(String file, long offset, int unseen, List<String> prepared) {
  /** How often to look again whether the last transactions have become visible. */
  private static final int LOOKS = 3;

  static BinlogMark take(Connection connection, MySqlLogNeeds server, Progress progress)
      throws SQLException {
    if (server.isMariaDb()) {
      Map<String, String> status =
          MySqlLogNeeds.pairs(connection, "SHOW STATUS LIKE 'Binlog_snapshot_%'");
      return new BinlogMark(
          reported(status, "Binlog_snapshot_file"),
          Long.parseLong(reported(status, "Binlog_snapshot_position")),
          0,
          prepared(connection));
    }
    BinlogMark end = end(connection, server);
    int unseen = committing(connection);
    for (int look = 0; look < LOOKS && unseen > 0; look++) {
      Waits.pause(Duration.ofMillis(2), progress);
      unseen = Math.min(unseen, committing(connection));
    }
    return new BinlogMark(end.file(), end.offset(), unseen, List.of());
  }

  /** What has been logged, whether or not it can be seen. */
  static BinlogMark end(Connection connection, MySqlLogNeeds server) throws SQLException {
    Map.Entry<String, String> end =
        MySqlLogNeeds.pairs(connection, server.statusQuery()).entrySet().stream()
            .findFirst()
            .orElseThrow(() -> new SQLException("the server keeps no binary log"));
    return new BinlogMark(end.getKey(), Long.parseLong(end.getValue()), 0, List.of());
  }

  /** MySQL commits in the log's order, and a transaction owns its id from the log to its commit. */
  private static int committing(Connection connection) throws SQLException {
    String name = "Ongoing_anonymous_transaction_count";
    String anonymous =
        reported(
            MySqlLogNeeds.pairs(connection, "SHOW GLOBAL STATUS LIKE '%s'".formatted(name)), name);
    String owned =
        String.valueOf(Statements.first(connection, "SELECT @@GLOBAL.gtid_owned", Cells.TEXT));
    return Integer.parseInt(anonymous) + (int) owned.chars().filter(c -> c == '#').count();
  }

  /** MariaDB's position is exact but for these. */
  private static List<String> prepared(Connection connection) throws SQLException {
    List<String> ids = new ArrayList<>();
    Statements.each(
        connection,
        "XA RECOVER",
        row -> {
          String parts = HexFormat.of().formatHex(row.getBytes(4));
          int first = 2 * row.getInt(2);
          ids.add(
              "x'%s',x'%s',%s"
                  .formatted(parts.substring(0, first), parts.substring(first), row.getString(1)));
        });
    return ids;
  }

  private static String reported(Map<String, String> status, String name) {
    String value = status.getOrDefault(name, "");
    if (value.isEmpty()) {
      throw MySqlLogNeeds.refusal(
          "The server does not report %s, which the change log needs.".formatted(name),
          "Choose another mode.");
    }
    return value;
  }

  LogPosition position() {
    return BinlogStream.position(file, offset);
  }

  /** A point that is before all that the snapshot lacks: no file ends while a commit is going. */
  LogPosition safeStart() {
    return unseen == 0 && prepared.isEmpty()
        ? position()
        : BinlogStream.position(file, BinlogStream.FILE_START);
  }
}
