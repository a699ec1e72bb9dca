package dev.rowkeep.engine.output.view;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import java.util.List;
import java.util.Optional;

/** Reads and writes views and their pages. */
public final class ViewRecords {
  /** The settings of a page that is down are filed under minus its view's id, which is no slug. */
  static final String IS_UP = "substr(slug, 1, 1) <> '-'";

  private ViewRecords() {}

  public static List<View> ofTable(Sql sql, long tableId) {
    return views(sql, "table_id = ?", tableId);
  }

  public static Optional<View> behind(Sql sql, String slug) {
    return views(
            sql,
            "id IN (SELECT view_id FROM rowkeep.publications WHERE slug = ? AND %s)"
                .formatted(IS_UP),
            slug)
        .stream()
        .findAny();
  }

  public static Optional<Publication> pageOf(Sql sql, View view) {
    return settings(sql, view, IS_UP);
  }

  /** The settings of its page, whether that is up or down. */
  static Optional<Publication> settingsOf(Sql sql, View view) {
    return settings(sql, view, "TRUE");
  }

  private static Optional<Publication> settings(Sql sql, View view, String condition) {
    return sql.first(
        "SELECT record FROM rowkeep.publications WHERE view_id = ? AND " + condition,
        row -> Json.read(row.getString(1), Publication.class),
        view.id());
  }

  public static TableRef tableOf(Sql sql, View view) {
    Connection connection =
        sql.first(
                "SELECT name FROM rowkeep.connections WHERE id IN (SELECT connection_id FROM rowkeep.streams WHERE id = ?)",
                row -> row.getString(1),
                view.tableId())
            .map(name -> ConnectionRecords.get(sql, name))
            .orElseThrow();
    return new TableRef(
        connection,
        ConnectionRecords.streams(sql, connection.id()).stream()
            .filter(stream -> stream.id() == view.tableId())
            .findAny()
            .orElseThrow(),
        TableRecords.find(sql, view.tableId()).orElseThrow());
  }

  static List<View> publishedOf(Sql sql, Connection connection) {
    return views(
        sql,
        "id IN (SELECT view_id FROM rowkeep.publications WHERE %s) AND table_id IN (SELECT id FROM rowkeep.streams WHERE connection_id = ?)"
            .formatted(IS_UP),
        connection.id());
  }

  static List<View> all(Sql sql) {
    return views(sql, "TRUE");
  }

  public static Optional<View> find(Sql sql, String name) {
    return views(sql, "name = ?", name).stream().findAny();
  }

  static View get(Sql sql, String name) {
    return find(sql, name)
        .orElseThrow(
            () ->
                new RowkeepException(
                        ErrorCode.NOT_FOUND,
                        "There is no view %s.".formatted(Words.quote(name)),
                        "Check the name in the list of views.")
                    .with(Remedy.to(Action.SHOW_VIEWS)));
  }

  static void save(Sql sql, View view) {
    String record = Json.write(view);
    if (sql.run("UPDATE rowkeep.views SET record = ? WHERE id = ?", record, view.id()) == 0) {
      sql.insert(
          "rowkeep.views",
          "id, table_id, name, record",
          List.of(List.of(view.id(), view.tableId(), view.name(), record)));
    }
  }

  static void publish(Sql sql, View view, Publication page) {
    file(sql, view, page, page.slug());
  }

  /** Takes its page down, if it is up, and keeps these settings for the next time. */
  static void keepUnpublished(Sql sql, View view, Publication page) {
    file(sql, view, page, "-" + view.id());
  }

  private static void file(Sql sql, View view, Publication page, String slug) {
    forgetPage(sql, view);
    sql.insert(
        "rowkeep.publications",
        "slug, view_id, record",
        List.of(List.of(slug, view.id(), Json.write(page))));
  }

  private static void forgetPage(Sql sql, View view) {
    sql.run("DELETE FROM rowkeep.publications WHERE view_id = ?", view.id());
  }

  /** Removes a view, its page and its SQL view, unless a user's own view reads it. */
  static void drop(Sql sql, Dialect dialect, View view) {
    List<String> readers = dialect.viewsOver(sql, view.name());
    if (!readers.isEmpty()) {
      throw new RowkeepException(
          ErrorCode.DEPENDENT_VIEW,
          "Views of your own read views.%s: %s. Nothing was removed."
              .formatted(view.name(), Words.and(readers)),
          "Drop them first.");
    }
    forgetPage(sql, view);
    sql.run("DELETE FROM rowkeep.views WHERE id = ?", view.id());
    sql.run("DROP VIEW IF EXISTS " + view.sql());
  }

  private static List<View> views(Sql sql, String condition, Object... values) {
    return sql.list(
        "SELECT record FROM rowkeep.views WHERE %s ORDER BY id".formatted(condition),
        row -> Json.read(row.getString(1), View.class),
        values);
  }
}
