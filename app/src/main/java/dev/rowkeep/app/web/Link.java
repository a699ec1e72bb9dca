package dev.rowkeep.app.web;

import dev.rowkeep.app.server.Responses;
import dev.rowkeep.engine.manage.status.Statuses;
import io.javalin.http.Context;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An address within the app, with its query. */
public record Link(String path, Map<String, String> parameters) {
  /** The route of a connection's page. */
  public static final String CONNECTION = "/connections/{connection}";

  /** The route of a table's page. It has the table's SQL name, since a stream's can be any text. */
  public static final String TABLE = CONNECTION + "/tables/{table}";

  public static Link to(String path) {
    return new Link(path, Map.of());
  }

  /** The address that was asked for. */
  public static Link of(Context context) {
    Link link = to(context.path());
    for (String name : context.queryParamMap().keySet()) {
      link = link.with(name, context.queryParam(name));
    }
    return link;
  }

  public static String toConnection(String connection) {
    return "/connections/" + Responses.escape(connection);
  }

  /** {@code table} is the table's name, with or without its schema. */
  public static String toTable(String connection, String table) {
    return toConnection(connection)
        + "/tables/"
        + Responses.escape(table.replaceFirst("^raw\\.", ""));
  }

  /** The pages of a table read its rows from the store. */
  public static boolean hasTablePages(Statuses.ConnectionStatus connection) {
    return connection.engine().keepsRowsInStore();
  }

  /** A connection's table if it has just one to show, and otherwise its own page. */
  public static String toData(Statuses.ConnectionStatus connection) {
    return connection.streams().size() == 1 && hasTablePages(connection)
        ? toTable(connection.connection(), connection.streams().get(0).table())
        : toConnection(connection.connection());
  }

  /** Null or empty text takes the parameter away. */
  public Link with(String name, @Nullable String value) {
    Map<String, String> changed = new TreeMap<>(parameters);
    if (value == null || value.isEmpty()) {
      changed.remove(name);
    } else {
      changed.put(name, value);
    }
    return new Link(path, changed);
  }

  /** Empty when it is not there. */
  public String get(String name) {
    return parameters.getOrDefault(name, "");
  }

  /** The number of the page that it asks for, or else 1. */
  public long page() {
    return get("page").matches("[1-9]\\d{0,8}") ? Long.parseLong(get("page")) : 1;
  }

  @Override
  public String toString() {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    parameters.forEach(
        (name, value) -> query.add(Responses.escape(name) + "=" + Responses.escape(value)));
    return path + query;
  }
}
