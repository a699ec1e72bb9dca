package dev.rowkeep.engine.manage.connect;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.Privacy;
import dev.rowkeep.engine.connection.PrivacyRules;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.Treatment;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.SavedPlan;
import dev.rowkeep.engine.sync.plan.Guard;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.Subject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Saves edited streams, unless their private columns would leave cells behind in a table. */
public final class PrivacyChanges {

  private PrivacyChanges() {}

  /** Saves those that differ. The caller has the connection to itself if private columns do. */
  static void save(
      Sql sql, Connection connection, List<StreamChoice> before, List<StreamChoice> after) {
    Map<Long, StreamChoice> earlier = new HashMap<>();
    before.forEach(stream -> earlier.put(stream.id(), stream));
    Map<String, Boolean> isKnown = new LinkedHashMap<>();
    for (StreamChoice stream : after) {
      StreamChoice was = earlier.getOrDefault(stream.id(), stream);
      if (!stream.privacy().equals(was.privacy())) {
        PrivacyRules.requireEngine(connection, stream.choices().settings());
        Optional<Table> table = TableRecords.find(sql, stream.id());
        table.ifPresent(found -> requireUntouched(connection, was, stream, found));
        SavedPlan.all(sql, stream.id())
            .forEach(plan -> requireUntouched(connection, was, stream, plan.after()));
        table.ifPresent(found -> TableRecords.save(sql, readAgain(found, was, stream)));
        stream.privacy().names().stream()
            .filter(name -> !was.privacy().names().contains(name))
            .forEach(
                name ->
                    isKnown.merge(
                        name,
                        table.isEmpty()
                            ? stream.on() || PrivacyRules.lists(stream, name)
                            : isOffered(sql, was, name),
                        Boolean::logicalOr));
      }
      if (!stream.equals(was)) {
        connection.engine().require(stream.mode());
        ConnectionRecords.updateStream(sql, stream);
      }
    }
    isKnown.forEach(
        (name, known) -> {
          if (!known) {
            throw PrivacyRules.noSuchColumn(name, List.of());
          }
        });
  }

  /** Whether the source has a column that the stream's table has not. */
  public static boolean isOffered(Sql sql, StreamChoice stream, String name) {
    return PrivacyRules.lists(stream, name)
        || stream.privacy().of(name) != Treatment.INCLUDE
        || SavedPlan.all(sql, stream.id()).stream()
            .anyMatch(
                plan ->
                    plan.objections().contains(Guard.renameOfPrivate(name))
                        || plan.after().columns().stream()
                            .anyMatch(c -> Privacy.covers(name, c.origin())));
  }

  /** Cells that come back must be read for all rows, and not just from the cursor on. */
  public static Table readAgain(Table table, StreamChoice was, StreamChoice is) {
    Table next = table.withoutLastRead();
    boolean letsMoreIn =
        was.privacy().names().stream()
                .anyMatch(name -> is.privacy().of(name).compareTo(was.privacy().of(name)) < 0)
            || is.privacy().hashed().stream()
                .anyMatch(name -> was.privacy().of(name) == Treatment.EXCLUDE);
    return letsMoreIn ? withoutCursor(next) : next;
  }

  public static Table withoutCursor(Table table) {
    Checkpoint was = table.checkpoint();
    return table.withCheckpoint(new Checkpoint(was.lastRead(), null, was.accepted()));
  }

  private static void requireUntouched(
      Connection connection, StreamChoice was, StreamChoice is, Table table) {
    for (Column column : table.columns()) {
      Treatment wanted = is.privacy().of(column);
      if (wanted != was.privacy().of(column)) {
        throw new RowkeepException(
                ErrorCode.INVALID_ARGUMENT,
                "Syncs of %s have stored %s already, so that cannot be %s here. Nothing was saved."
                    .formatted(Words.quote(is.name()), Words.quote(column.name()), wanted.done()),
                "Choose it on the column itself, which also deals with the stored cells.")
            .with(Remedy.column(Slugs.of(wanted), "true"))
            .about(Subject.table(connection.name(), is.name()))
            .about(Subject.column(column.name()));
      }
    }
  }
}
