package dev.rowkeep.engine.schedule.alert;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.RunListener;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.SignedWebhooks;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Announces each run that changes a table to that table's own webhook. It is a channel that gets no
 * alerts, under a name that no user can give, so it is signed and retried as they are.
 */
public final class TableWebhooks implements RunListener, Attachment {
  static final String PREFIX = "table/";

  private final Store store;
  private final Channels channels;
  private final Clock clock;

  public TableWebhooks(Store store, Channels channels, Clock clock) {
    this.store = store;
    this.channels = channels;
    this.clock = clock;
  }

  /** Replaces any earlier one. With an empty secret, one is made and given back this once. */
  public Channels.AddedChannel set(String table, String address, String secret, Caller caller) {
    String made = secret.isEmpty() ? SignedWebhooks.newSecret() : null;
    Target target =
        new Target(Target.Kind.WEBHOOK, address, made == null ? secret : made, "", List.of());
    Channels.Targets targets = Channels.prepare(target, caller);
    return store.write(
        sql -> new Channels.AddedChannel(channels.save(sql, nameOf(sql, table), targets), made));
  }

  public void put(String table, Channels.Targets targets) {
    store.change(sql -> channels.save(sql, nameOf(sql, table), targets));
  }

  /** With its secrets in the clear. */
  public Optional<Channels.Targets> reveal(String table) {
    return channels.reveal(store.read(sql -> nameOf(sql, table)));
  }

  public Optional<Channel> find(String table) {
    return store
        .read(sql -> ChannelRecord.find(sql, nameOf(sql, table)))
        .map(ChannelRecord::channel);
  }

  /** The ids of the tables that have one. */
  public List<Long> tables() {
    return store.read(TableWebhooks::byName).keySet().stream()
        .map(name -> Long.valueOf(name.substring(PREFIX.length())))
        .toList();
  }

  public void remove(String table) {
    store.change(
        sql -> ChannelRecord.find(sql, nameOf(sql, table)).ifPresent(hook -> hook.delete(sql)));
  }

  @Override
  public void remove(Sql sql, Connection connection, Collection<Table> tables) {
    Map<String, ChannelRecord> hooks = byName(sql);
    tables.stream()
        .flatMap(table -> Stream.ofNullable(hooks.get(PREFIX + table.id())))
        .forEach(hook -> hook.delete(sql));
  }

  @Override
  public void ending(Sql sql, Connection connection, Run run) {
    // A run that failed or was held in a later step may still have written earlier ones.
    if (run.cause() == Run.Cause.PREVIEW || run.outcome() == Outcome.UNCHANGED) {
      return;
    }
    Map<String, ChannelRecord> hooks = byName(sql);
    if (hooks.isEmpty()) {
      return;
    }
    List<Long> written =
        sql.list(
            "SELECT DISTINCT table_id FROM rowkeep.table_history WHERE run_id = ?",
            row -> row.getLong(1),
            run.run());
    for (StreamChoice stream : ConnectionRecords.streams(sql, connection.id())) {
      ChannelRecord hook = hooks.get(PREFIX + stream.id());
      for (StreamResult result : run.streams()) {
        if (hook != null
            && written.contains(stream.id())
            && result.outcome() != Outcome.UNCHANGED
            && result.stream().equals(stream.name())) {
          Alert.Details details =
              new Alert.Details(
                  connection.name(), List.of(stream.name()), run.run(), result.sentence(), "");
          Outbox.post(sql, hook, Alert.of("changed", clock.instant(), details));
        }
      }
    }
  }

  @Override
  public void finished(Connection connection, Run run) {}

  private static Map<String, ChannelRecord> byName(Sql sql) {
    return ChannelRecord.all(sql).stream()
        .filter(each -> !each.getsAlerts())
        .collect(Collectors.toMap(each -> each.channel().name(), each -> each));
  }

  private static String nameOf(Sql sql, String table) {
    return PREFIX + TableRef.find(sql, table).table().id();
  }
}
