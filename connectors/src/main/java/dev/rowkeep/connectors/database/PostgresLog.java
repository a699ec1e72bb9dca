package dev.rowkeep.connectors.database;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.Warning;
import dev.rowkeep.spi.Watch;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's log, through one publication and one slot of the same name. */
final class PostgresLog implements DatabaseLog {
  private static final String LOCK_TIMEOUT = "55P03";
  private static final long BYTES_WORTH_SKIPPING = 8L << 20;

  /** Failures of the line, the login or the server's resources, which say nothing of the log. */
  private static final String PASSING = "(08|28|53|57)...|42501|" + PostgresSlot.IN_USE;

  private final Postgres postgres;
  private final String name;
  private final DatabaseSettings settings;
  private final SourceContext context;
  private final PostgresSlot slot;
  private Set<String> unsettled = Set.of();
  private OptionalLong settledAt = OptionalLong.empty();
  private Map<Integer, SourceTable> tablesByOid = Map.of();
  private String era = "";

  /** Where the slot stands, while it can be used. */
  private OptionalLong confirmed = OptionalLong.empty();

  private @Nullable PostgresLogWait wait;

  PostgresLog(Postgres postgres, String name, DatabaseSettings settings, SourceContext context) {
    this.postgres = postgres;
    this.name = name;
    this.settings = settings;
    this.context = context;
    this.slot = new PostgresSlot(name, context.progress());
  }

  @Override
  public List<Warning> prepare(
      Connection connection, Collection<SourceTable> tables, boolean mayChange)
      throws SQLException {
    List<String> wanted = tables.stream().map(SourceTable::sql).toList();
    PostgresPublication publication = PostgresPublication.find(connection, name);
    List<Warning> warnings = new ArrayList<>();
    // First of all, since a table that has lost its key cannot be updated while it is published.
    List<String> extra = publication.beyond(wanted);
    if (!extra.isEmpty() && !publication.isOwned()) {
      warnings.add(
          new Warning(
              "log-publication",
              "The publication has tables that are no longer followed. Have its owner run: %s;"
                  .formatted(publication.removeStatement(extra))));
    } else if (!extra.isEmpty() && mayChange) {
      change(connection, publication.removeStatement(extra));
    }
    if (wanted.isEmpty()) {
      return warnings;
    }
    PostgresLogNeeds.Met met =
        PostgresLogNeeds.require(connection, postgres.label(), publication, wanted);
    era = met.started();
    warnings.addAll(met.warnings());
    // A slot cannot be read across a time when its publication did not exist.
    Optional<PostgresSlot.Standing> standing =
        slot.standing(connection).filter(found -> found.isUsable() && publication.exists());
    if (mayChange && standing.isEmpty()) {
      slot.drop(connection);
    }
    if (mayChange && !publication.lacking(wanted).isEmpty()) {
      change(connection, publication.addStatement(publication.lacking(wanted)));
    }
    if (mayChange && standing.isEmpty()) {
      createSlot(connection).ifPresent(warnings::add);
      standing = slot.standing(connection);
    }
    confirmed = standing.stream().mapToLong(PostgresSlot.Standing::confirmed).findAny();
    return warnings;
  }

  private Optional<Warning> createSlot(Connection connection) throws SQLException {
    try {
      change(connection, slot.createStatement());
      context.log("Made the replication slot %s.".formatted(name));
      return Optional.empty();
    } catch (SQLException e) {
      if (!LOCK_TIMEOUT.equals(e.getSQLState())) {
        throw e;
      }
      return Optional.of(
          new Warning(
                  "log-not-started",
                  "The change log cannot start until the transactions that are writing at the source have ended, so the tables were read whole. The next sync tries again.")
              .with(Remedy.set(DatabaseSettings.LOG_WAIT.name())));
    }
  }

  /** Whatever the role's own settings are, and with no long wait behind others' locks. */
  private void change(Connection connection, String statement) throws SQLException {
    try {
      Statements.run(
          connection,
          "BEGIN READ WRITE; SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = %s; %s"
              .formatted(
                  Math.min(settings.logWait().toMillis(), settings.stallMillis()), statement));
    } finally {
      if (!connection.isClosed()) {
        Statements.run(connection, "COMMIT");
      }
    }
  }

  /**
   * A server that has restarted may have come back from an older copy of its disk, slot and all. It
   * has the same past only if its slot is just where this table is.
   */
  @Override
  public boolean reaches(LogPosition position) {
    return confirmed.isPresent()
        && (position.era().equals(era)
            ? confirmed.getAsLong() <= position.offset()
            : confirmed.getAsLong() == position.offset());
  }

  /**
   * What a transaction wrote before its table was published is never sent. So a table gets a
   * position only from a snapshot that begins after the transactions then writing to it have ended.
   */
  @Override
  public void beforeSnapshot(
      Connection connection, Collection<SourceTable> tables, Map<String, String> shapes)
      throws SQLException {
    if (confirmed.isEmpty()) {
      return;
    }
    PostgresLogTables published = PostgresLogTables.published(connection, name, tables);
    Set<String> fresh = new HashSet<>();
    published
        .shapes()
        .forEach(
            (table, shape) -> {
              if (!LogReads.digest(shape).equals(shapes.get(table))) {
                fresh.add(table);
              }
            });
    long now =
        Long.parseLong(
            requireNonNull(
                Statements.first(
                    connection, "SELECT pg_current_wal_insert_lsn() - '0/0'", Cells.TEXT)));
    // With no writer left from before it, this position spares whole reads the pass over the log.
    boolean mayStopEarly = now - confirmed.getAsLong() > BYTES_WORTH_SKIPPING;
    Map<Integer, SourceTable> watched = new HashMap<>(published.byOid());
    watched.values().removeIf(table -> !mayStopEarly && !fresh.contains(table.sql()));
    Set<String> written = PostgresWriters.outlasting(connection, watched, context.progress());
    settledAt = mayStopEarly && written.isEmpty() ? OptionalLong.of(now) : OptionalLong.empty();
    fresh.retainAll(written);
    unsettled = fresh;
  }

  @Override
  public Map<String, String> shapes(Connection snapshot, Collection<SourceTable> tables)
      throws SQLException {
    PostgresLogTables published = PostgresLogTables.published(snapshot, name, tables);
    tablesByOid = published.byOid();
    published.shapes().keySet().removeAll(unsettled);
    return published.shapes();
  }

  @Override
  public Optional<LogPosition> scan(
      Connection snapshot,
      Collection<SourceTable> tables,
      Optional<LogPosition> from,
      ChangedKeys changed)
      throws SQLException {
    if (confirmed.isEmpty()) {
      return Optional.empty();
    }
    long start = from.map(LogPosition::offset).orElse(confirmed.getAsLong());
    PostgresLogPass pass = new PostgresLogPass(snapshot);
    if (pass.end() == start) {
      return Optional.of(new LogPosition(0, start, era));
    }
    Connection replication = postgres.connectForReplication("Rowkeep");
    Watch watch = new Watch(context.progress(), () -> Statements.abandon(replication));
    try (watch) {
      pass.awaitFlush(replication, settings.stall(), context.progress());
      ReplicationStream stream =
          slot.onceFree(replication, () -> new ReplicationStream(replication, name, start));
      long next =
          pass.read(
              stream,
              new PgOutput(tablesByOid, changed),
              era,
              () -> changed.wantsNothing() ? settledAt : OptionalLong.empty());
      return Optional.of(new LogPosition(0, next, era));
    } catch (SQLException e) {
      if (e.getSQLState() == null || e.getSQLState().matches(PASSING)) {
        throw e;
      }
      return giveUp("error " + e.getSQLState());
    } catch (RowkeepException cancelled) {
      throw cancelled;
    } catch (RuntimeException | OutOfMemoryError e) {
      return giveUp(e.toString());
    } finally {
      // Ending the stream politely would first take all of a transaction that is not wanted yet.
      Statements.abandon(replication);
    }
  }

  /** No position is reached any more, so the run ends by giving up the slot. */
  private Optional<LogPosition> giveUp(String cause) {
    context.log(
        "The change log could not be read (%s), so its tables are read whole.".formatted(cause));
    confirmed = OptionalLong.empty();
    return Optional.empty();
  }

  @Override
  public List<String> conditions(SourceTable table, Collection<List<String>> keys) {
    StringJoiner columns = new StringJoiner(", ");
    StringJoiner arrays = new StringJoiner(", ");
    for (int i = 0; i < table.key().size(); i++) {
      int part = i;
      String column = Statements.quote(table.key().get(part), "\"");
      String cells = array(keys.stream().map(key -> key.get(part)).toList());
      if (table.key().size() == 1) {
        return List.of("%s = ANY (%s)".formatted(column, cells));
      }
      columns.add(column);
      // This gives the array the column's type, without any length or domain's check.
      arrays.add(
          "coalesce(%s, ARRAY[coalesce((NULL::%s).%s, NULL)])"
              .formatted(cells, table.sql(), column));
    }
    return List.of("(%s) IN (SELECT * FROM unnest(%s))".formatted(columns, arrays));
  }

  /** A constant that takes any array type, whatever the session makes of backslashes. */
  static String array(Collection<String> elements) {
    return elements.stream()
        .map(each -> each.replace("\\", "\\\\\\\\").replace("\"", "\\\\\"").replace("'", "''"))
        .map(each -> '"' + each + '"')
        .collect(joining(",", "E'{", "}'"));
  }

  @Override
  public void confirm(Connection connection, LogPosition position) throws SQLException {
    if (position.offset() > confirmed.orElse(Long.MAX_VALUE)) {
      slot.advance(connection, position.offset());
    }
  }

  @Override
  public OptionalLong place(Connection connection) throws SQLException {
    return slot.standing(connection).filter(PostgresSlot.Standing::isUsable).stream()
        .mapToLong(PostgresSlot.Standing::confirmed)
        .findAny();
  }

  @Override
  public OptionalLong placeAfter(LogPosition position) {
    return confirmed.stream().map(now -> Math.max(now, position.offset())).findAny();
  }

  @Override
  public OptionalLong retainedBytes(Connection connection) throws SQLException {
    return slot.standing(connection).stream().mapToLong(PostgresSlot.Standing::retained).findAny();
  }

  /** A publication that an administrator made stays, for the next slot. */
  @Override
  public void release(Connection connection) throws SQLException {
    slot.drop(connection);
    if (PostgresPublication.find(connection, name).isOwned()) {
      change(connection, PostgresPublication.dropStatement(name));
    }
  }

  @Override
  public String releaseStatement() {
    return "%s; %s;".formatted(slot.dropStatement(), PostgresPublication.dropStatement(name));
  }

  @Override
  public boolean awaitNews(Collection<SourceTable> tables, LogPosition from, Duration timeout)
      throws SQLException, InterruptedException {
    PostgresLogWait current = wait;
    if (current == null || !current.from().equals(from)) {
      stopWaiting();
      current =
          new PostgresLogWait(postgres.connectForReplication(PostgresSlot.WAITER), name, from);
    }
    wait = null;
    boolean hasEnded = true;
    try {
      hasEnded = current.await(timeout);
      return hasEnded;
    } finally {
      if (hasEnded) {
        current.stop();
      } else {
        wait = current;
      }
    }
  }

  @Override
  public void stopWaiting() {
    if (wait != null) {
      wait.stop();
      wait = null;
    }
  }
}
