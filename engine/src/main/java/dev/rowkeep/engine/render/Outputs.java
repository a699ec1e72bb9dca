package dev.rowkeep.engine.render;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.spi.render.Output;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Keeps outputs, expires them, and deletes those that have been given up. */
public final class Outputs {
  private static final int PER_FOLDER = 1000;

  private final Store store;
  private final OutputStorage storage;
  private final Clock clock;

  Outputs(Store store, OutputStorage storage, Clock clock) {
    this.store = store;
    this.storage = storage;
    this.clock = clock;
  }

  /** Deletes the outputs that committed transactions have given up. */
  public void sweep() {
    while (true) {
      List<String> names =
          store.read(
              sql ->
                  sql.list(
                      "SELECT name FROM rowkeep.discarded_outputs LIMIT 2000",
                      row -> row.getString(1)));
      if (names.isEmpty()) {
        return;
      }
      names.forEach(storage::delete);
      String list = names.stream().map(Sql::text).collect(joining(", "));
      store.change(
          sql ->
              sql.run("DELETE FROM rowkeep.discarded_outputs WHERE name IN (%s)".formatted(list)));
    }
  }

  OutputStorage storage() {
    return storage;
  }

  static String name(long template, long render, String extension) {
    return template + "/" + render / PER_FOLDER + "/" + render + "." + extension;
  }

  void keep(Template template, long render, Output output, boolean costly) {
    String name = name(template.id(), render, output.extension());
    try {
      storage.write(name, output.content());
      if (costly) {
        storage.flush(name);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Gives up the outputs that are older than the template keeps them. */
  void expire(Template template) {
    Optional<Duration> retention = template.policy().retention();
    if (retention.isEmpty()) {
      return;
    }
    String old =
        "template_id = %d AND state = 'done' AND ended_at <= CAST(%s AS TIMESTAMPTZ)"
            .formatted(template.id(), Sql.text(clock.instant().minus(retention.get())));
    if (store.read(sql -> sql.number("SELECT count(*) FROM rowkeep.renders WHERE " + old)) == 0) {
      return;
    }
    store.change(
        sql -> {
          discardWhere(sql, old);
          sql.run(
              "UPDATE rowkeep.row_states SET state = 'expired' WHERE template_id = %d AND state = 'done' AND made_id IN (SELECT id FROM rowkeep.renders WHERE %s)"
                  .formatted(template.id(), old));
          sql.run("UPDATE rowkeep.renders SET state = 'expired' WHERE " + old);
        });
    sweep();
  }

  /** Gives up the outputs of the renders that meet a condition. */
  static void discardWhere(Sql sql, String condition) {
    discard(
        sql,
        sql.list(
            "SELECT template_id, id, extension FROM rowkeep.renders WHERE state = 'done' AND "
                + condition,
            row -> name(row.getLong(1), row.getLong(2), row.getString(3))));
  }

  static void discardAll(Sql sql, long template) {
    discard(sql, List.of(Long.toString(template)));
  }

  static void discard(Sql sql, List<String> names) {
    sql.insert("rowkeep.discarded_outputs", names.stream().map(List::<Object>of).toList());
  }
}
