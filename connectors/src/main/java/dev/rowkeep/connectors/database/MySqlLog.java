package dev.rowkeep.connectors.database;

import static java.util.Objects.requireNonNull;

import com.github.shyiko.mysql.binlog.network.AuthenticationException;
import com.github.shyiko.mysql.binlog.network.ServerException;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.spi.Warning;
import dev.rowkeep.spi.Watch;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The binary log of MySQL or MariaDB. Nothing is set up or locked at the source. */
final class MySqlLog implements DatabaseLog {
  /** The server no longer has the position, or cannot read its own log. */
  private static final int LOG_UNREADABLE = 1236;

  private static final int TRIES = 5;
  private static final LogPosition AFTER_ALL = new LogPosition(Long.MAX_VALUE, 0, "");

  private final Database database;
  private final BinlogClients clients;
  private final DatabaseSettings settings;
  private final SourceContext context;

  /** The positions that were taken on trust, until a scan has seen their files. */
  private final Set<LogPosition> trusted = new HashSet<>();

  private @Nullable Standing standing;
  private @Nullable BinlogMark mark;
  private @Nullable Wait wait;

  /** {@code sizes} has the length of each file that the server keeps, by its name. */
  private record Standing(
      MySqlLogNeeds server, MySqlDefinitions definitions, Map<String, String> sizes) {
    String file(LogPosition position) {
      String any = sizes.keySet().iterator().next();
      return any.substring(0, any.lastIndexOf('.'))
          + String.format(Locale.ROOT, ".%06d", position.file());
    }
  }

  private record Wait(LogPosition from, BinlogStream stream, FutureTask<Boolean> news) {}

  MySqlLog(
      Database database, BinlogClients clients, DatabaseSettings settings, SourceContext context) {
    this.database = database;
    this.clients = clients;
    this.settings = settings;
    this.context = context;
  }

  @Override
  public List<Warning> prepare(
      Connection connection, Collection<SourceTable> tables, boolean mayChange)
      throws SQLException {
    if (tables.isEmpty()) {
      return List.of();
    }
    MySqlLogNeeds server = MySqlLogNeeds.of(connection);
    server.require(connection, database.label(), clients.address().database());
    Standing now = look(connection, server, tables);
    standing = now;
    return now.definitions().unseen().stream()
        .map(
            name ->
                new Warning(
                    "not-logged",
                    "Each sync reads all of %1$s, since the foreign keys of %2$s could not be followed. If this user may not read all of that table, run: GRANT SELECT ON %2$s TO the user."
                        .formatted(
                            String.join(
                                ", ",
                                now.definitions().reachedFrom(name).stream()
                                    .map(SourceTable::sql)
                                    .toList()),
                            Statements.quote(name.database(), "`")
                                + "."
                                + Statements.quote(name.table(), "`"))))
        .toList();
  }

  private Standing look(Connection connection, MySqlLogNeeds server, Collection<SourceTable> tables)
      throws SQLException {
    return new Standing(
        server,
        new MySqlDefinitions(
            connection, clients.address().database(), tables, server.ignoresCase()),
        MySqlLogNeeds.pairs(connection, "SHOW BINARY LOGS"));
  }

  @Override
  public boolean reaches(LogPosition position) {
    String size = standing == null ? null : standing.sizes().get(standing.file(position));
    if (size == null || Long.parseLong(size) < position.offset()) {
      return false;
    }
    trusted.add(position);
    return true;
  }

  /** Nothing tells of what was written with {@code sql_log_bin} off. */
  @Override
  public Optional<Duration> checkEvery() {
    return Optional.of(settings.logCheck());
  }

  @Override
  public void beforeSnapshot(
      Connection connection, Collection<SourceTable> tables, Map<String, String> shapes)
      throws SQLException {
    mark = BinlogMark.take(connection, requireNonNull(standing).server(), context.progress());
  }

  /** Whatever redefines a table is in the log, so only the server itself is left to compare. */
  @Override
  public Map<String, String> shapes(Connection snapshot, Collection<SourceTable> tables) {
    Standing now = requireNonNull(standing);
    Map<String, String> shapes = new HashMap<>();
    tables.forEach(table -> shapes.put(table.sql(), now.server().serverMark()));
    now.definitions().unseen().stream()
        .flatMap(name -> now.definitions().reachedFrom(name).stream())
        .forEach(table -> shapes.remove(table.sql()));
    return shapes;
  }

  @Override
  public Optional<LogPosition> scan(
      Connection snapshot,
      Collection<SourceTable> tables,
      Optional<LogPosition> from,
      ChangedKeys changed)
      throws SQLException {
    Standing now = requireNonNull(standing);
    LogPosition end = BinlogMark.end(snapshot, now.server()).position();
    BinlogChanges changes = new BinlogChanges(now.definitions(), changed, context::log);
    if (from.isPresent()) {
      Optional<LogPosition> next = pass(from.get(), end, changes, trusted);
      if (next.isPresent()) {
        return next;
      }
      changes.allUnclear(AFTER_ALL, "the log no longer has all that came after its last sync");
    }
    return pass(requireNonNull(mark).safeStart(), end, changes, Set.of());
  }

  /** Empty if the log cannot be read from there, or is not the one that gave the positions. */
  private Optional<LogPosition> pass(
      LogPosition start, LogPosition end, BinlogChanges changes, Set<LogPosition> earlier)
      throws SQLException {
    BinlogMark before = requireNonNull(mark);
    LogPosition marked = before.position();
    if (start.isAfter(end) || marked.isAfter(end)) {
      return Optional.empty();
    }
    TreeSet<LogPosition> unseen = new TreeSet<>(LogPosition.ORDER);
    for (int tries = 1; tries <= TRIES; tries++) {
      BinlogStream stream = open(requireNonNull(standing), start, changes);
      Watch watch = new Watch(context.progress(), stream::stop);
      boolean isThere;
      try (watch) {
        isThere =
            stream.readTo(
                end,
                settings.stall(),
                begin -> {
                  if (marked.isAfter(begin)
                      && unseen.add(begin)
                      && unseen.size() > before.unseen()) {
                    unseen.pollFirst();
                  }
                });
      } catch (IOException e) {
        context.progress().checkCancelled();
        if (e instanceof ServerException refused && refused.getErrorCode() == LOG_UNREADABLE) {
          return Optional.empty();
        }
        throw failure(e);
      }
      if (isThere) {
        List<LogPosition> bounds = new ArrayList<>(unseen);
        bounds.add(marked.isAfter(start) ? marked : start);
        before.prepared().forEach(id -> changes.commitOf(id).ifPresent(bounds::add));
        LogPosition next = Collections.min(bounds, LogPosition.ORDER);
        return stream
            .stamp(next.file())
            .filter(unused -> earlier.stream().allMatch(each -> isOf(stream, each)))
            .map(stamp -> new LogPosition(next.file(), next.offset(), stamp));
      }
      // MySQL hands out its newest events only once they are on its disk.
      Waits.pause(Duration.ofMillis(10L << (2 * tries - 2)), context.progress());
    }
    throw new SQLException("the server keeps ending the log early", "08S01");
  }

  private static boolean isOf(BinlogStream stream, LogPosition position) {
    return stream.stamp(position.file()).equals(Optional.of(position.era()));
  }

  private BinlogStream open(Standing now, LogPosition start, BinlogChanges changes) {
    return clients.open(now.file(start), start.offset(), changes);
  }

  private SQLException failure(Throwable e) {
    if (e instanceof AuthenticationException) {
      throw MySqlLogNeeds.refusal(
          "%s takes this user's login for queries, but not for the change log."
              .formatted(database.label()),
          "Connect as a user who is identified by mysql_native_password or caching_sha2_password.");
    }
    return e instanceof ServerException refused
        ? new SQLException(e.getMessage(), refused.getSqlState(), refused.getErrorCode(), e)
        : new SQLException(e.getMessage(), "08S01", e);
  }

  @Override
  public List<String> conditions(SourceTable table, Collection<List<String>> keys) {
    return MySqlKeys.conditions(table, keys);
  }

  @Override
  public boolean awaitNews(Collection<SourceTable> tables, LogPosition from, Duration timeout)
      throws SQLException, InterruptedException {
    Wait current = wait;
    if (current == null || !current.from().equals(from)) {
      stopWaiting();
      current = startWaiting(tables, from);
      wait = current;
    }
    try {
      boolean hasNews = current.news().get(timeout.toMillis(), TimeUnit.MILLISECONDS);
      stopWaiting();
      return hasNews;
    } catch (TimeoutException quiet) {
      return false;
    } catch (ExecutionException e) {
      stopWaiting();
      throw failure(requireNonNull(e.getCause()));
    }
  }

  private Wait startWaiting(Collection<SourceTable> tables, LogPosition from) throws SQLException {
    Standing now;
    try (Connection connection = database.connect()) {
      now = look(connection, MySqlLogNeeds.of(connection), tables);
    }
    ChangedKeys keys = new ChangedKeys();
    tables.forEach(table -> keys.track(table, from));
    BinlogStream stream = open(now, from, new BinlogChanges(now.definitions(), keys, why -> {}));
    FutureTask<Boolean> news =
        new FutureTask<>(
            () -> {
              stream.readUntilNews();
              return true;
            });
    Thread reader = new Thread(news, "rowkeep-binlog");
    reader.setDaemon(true);
    reader.start();
    return new Wait(from, stream, news);
  }

  @Override
  public void stopWaiting() {
    if (wait != null) {
      wait.stream().stop();
      wait = null;
    }
  }
}
