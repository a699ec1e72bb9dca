package dev.rowkeep.engine.output.render;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.files.FileStorage;
import dev.rowkeep.engine.store.files.LateStream;
import dev.rowkeep.spi.render.Output;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps outputs, expires them, and deletes those that have been given up. */
public final class Outputs {
  private static final int PER_FOLDER = 1000;

  /** So many are deleted while a caller waits, even if a server could do it later. */
  private static final int QUICK_TO_DELETE = 1000;

  private final Store store;
  private final FileStorage storage;
  private final Clock clock;

  Outputs(Store store, FileStorage storage, Clock clock) {
    this.store = store;
    this.storage = storage;
    this.clock = clock;
  }

  /** Sweeps, but leaves a removed template's many outputs to a server if one is running. */
  void sweepAfterRemoving(long count) {
    if (count <= QUICK_TO_DELETE || store.read(store.workers()::presence).serving().isEmpty()) {
      sweep();
    }
  }

  /** Deletes the outputs that committed transactions have given up, if they are kept here. */
  public void sweep() {
    while (true) {
      List<String> names =
          store.read(
              sql ->
                  sql.list(
                      "SELECT name FROM rowkeep.discarded_outputs LIMIT 2000",
                      row -> row.getString(1)));
      if (names.isEmpty() || !place().isHere()) {
        return;
      }
      storage.delete(names.stream().filter(name -> name.contains("/")).toList());
      names.stream().filter(name -> !name.contains("/")).forEach(storage::deleteFolder);
      String list = names.stream().map(Sql::text).collect(joining(", "));
      store.change(
          sql ->
              sql.run("DELETE FROM rowkeep.discarded_outputs WHERE name IN (%s)".formatted(list)));
    }
  }

  FileStorage storage() {
    return storage;
  }

  Renders.Stored open(String file) throws IOException {
    return new Renders.Stored(
        file.substring(file.indexOf('.') + 1),
        storage.size(file),
        () -> new LateStream(offset -> storage.open(file, offset)));
  }

  /** Empty if the template has no output. */
  static String latestExtension(Sql sql, Template template) {
    return sql.first(
            "SELECT extension FROM rowkeep.renders WHERE template_id = ? AND state = 'done' ORDER BY id DESC LIMIT 1",
            row -> row.getString(1),
            template.id())
        .orElse("");
  }

  public OutputPlace place() {
    return new OutputPlace(store, storage);
  }

  /** Each owner of a render writes under another name, so a late one replaces nothing. */
  static String name(long template, long render, int owners, String extension) {
    return template
        + "/"
        + render / PER_FOLDER
        + "/"
        + render
        + (owners == 1 ? "" : "-" + owners)
        + "."
        + extension;
  }

  void keep(Template template, RenderQueue.Taken render, Output output, boolean costly) {
    String name = name(template.id(), render.id(), render.owners(), output.extension());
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
    discard(sql, namesWhere(sql, condition).stream().map(Map.Entry::getValue).toList());
  }

  /** The ids of the renders that meet a condition and have an output, each with its name. */
  static List<Map.Entry<Long, String>> namesWhere(Sql sql, String condition) {
    return sql.list(
        "SELECT template_id, id, owners, extension FROM rowkeep.renders WHERE state = 'done' AND "
            + condition,
        row ->
            Map.entry(
                row.getLong(2),
                name(row.getLong(1), row.getLong(2), row.getInt(3), row.getString(4))));
  }

  static void discardAll(Sql sql, long template) {
    discard(sql, List.of(Long.toString(template)));
  }

  static void discard(Sql sql, List<String> names) {
    sql.insert("rowkeep.discarded_outputs", "name", names.stream().map(List::<Object>of).toList());
  }
}
