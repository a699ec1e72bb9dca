package dev.rowkeep.engine.store;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/** Brings a store to the current format with the numbered SQL files that both stores share. */
public final class Migrations {
  static final List<String> FILES =
      List.of(
          "001-tables.sql",
          "002-schedules.sql",
          "003-users.sql",
          "004-views.sql",
          "005-history.sql",
          "006-templates.sql",
          "007-usage.sql",
          "008-readings.sql",
          "009-sources.sql",
          "010-triggers-and-moves.sql");

  private static final System.Logger LOG = System.getLogger("rowkeep.upgrade");

  private Migrations() {}

  public static int format() {
    return FILES.size();
  }

  /** Applies all that are due in one transaction, so that a failure leaves the store as it was. */
  public static void apply(Store store) {
    apply(store, FILES);
  }

  static void apply(Store store, List<String> files) {
    List<String> due = store.read(sql -> due(sql, files));
    if (due.isEmpty()) {
      return;
    }
    store.change(
        sql -> {
          // Asked again, since another process may have got here first.
          due(sql, files).forEach(file -> run(sql, file));
          store.dialect().indexRecords(sql);
          sql.run("UPDATE rowkeep.format SET version = ?", files.size());
        });
    if (due.contains("008-readings.sql")) {
      upgradeTables(store);
    }
  }

  static void upgradeTables(Store store) {
    store
        .read(sql -> sql.list("SELECT id FROM rowkeep.tables", row -> row.getLong(1)))
        .forEach(id -> upgrade(store, id));
  }

  /** Each on its own, since a transaction can lock only so many. Syncs finish what is left. */
  private static void upgrade(Store store, long table) {
    try {
      store.change(sql -> TableRecords.find(sql, table).ifPresent(t -> upgrade(store, sql, t)));
    } catch (RowkeepException e) {
      LOG.log(
          System.Logger.Level.WARNING,
          "A table's json columns are left for its next sync to convert. " + e.getMessage());
    }
  }

  private static void upgrade(Store store, Sql sql, Table table) {
    List<Warning> left = store.dialect().upgrade(sql, table);
    if (left.isEmpty()) {
      return;
    }
    // Read again, since a sync may have committed before the table was locked.
    Table now = TableRecords.find(sql, table.id()).orElseThrow();
    Checkpoint.LastRead last = now.checkpoint().lastRead();
    if (last != null) {
      List<Warning> standing = Stream.concat(last.warnings().stream(), left.stream()).toList();
      TableRecords.save(sql, now.withCheckpoint(now.checkpoint().withWarnings(standing)));
    }
  }

  private static List<String> due(Sql sql, List<String> files) {
    int version = version(sql);
    if (version > files.size()) {
      throw new RowkeepException(
          ErrorCode.STORE,
          "This store has format %d, and this Rowkeep knows formats up to %d."
              .formatted(version, files.size()),
          "Use the newer Rowkeep that wrote it. Nothing was changed.");
    }
    return files.subList(version, files.size());
  }

  private static void run(Sql sql, String file) {
    try {
      statements(file).forEach(sql::run);
    } catch (RowkeepException e) {
      throw new RowkeepException(
          ErrorCode.STORE,
          "The store could not be brought up to date (%s). %s"
              .formatted(file, e.problem().message()),
          "Nothing was changed, so an earlier Rowkeep still opens it. Remove the cause and try again.",
          e);
    }
  }

  private static int version(Sql sql) {
    long present =
        sql.number(
            "SELECT count(*) FROM information_schema.tables"
                + " WHERE table_schema = 'rowkeep' AND table_name = 'format'");
    return present == 0 ? 0 : (int) sql.number("SELECT version FROM rowkeep.format");
  }

  private static List<String> statements(String file) {
    try (InputStream in = Migrations.class.getResourceAsStream(file)) {
      String script = new String(requireNonNull(in, file).readAllBytes(), StandardCharsets.UTF_8);
      return List.of(script.strip().split(";\\R"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
