package dev.rowkeep.engine.manage.status;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.schedule.Schedule;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** Describes the tables' live rows as a dbt sources.yml: one source for each connection. */
public final class DbtSources {
  private static final int INTERVALS_TO_WARN = 2;
  private static final int INTERVALS_TO_FAIL = 6;

  private final Store store;

  public DbtSources(Store store) {
    this.store = store;
  }

  public String yaml() {
    YAMLMapper mapper = new YAMLMapper();
    ObjectNode root = mapper.createObjectNode().put("version", 2);
    ArrayNode sources = root.putArray("sources");
    return store.read(
        sql -> {
          ConnectionRecords.all(sql).forEach(connection -> describe(sql, connection, sources));
          try {
            return mapper.writeValueAsString(root);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private static void describe(Sql sql, Connection connection, ArrayNode sources) {
    Map<Long, Table> tables = TableRef.allInStore(sql, connection);
    if (tables.isEmpty()) {
      return;
    }
    ObjectNode source =
        sources
            .addObject()
            .put("name", connection.name())
            .put("schema", "views")
            .put("loader", "rowkeep");
    long minutes = Schedule.parse(connection.schedule()).longestGap().toMinutes();
    ArrayNode entries = source.putArray("tables");
    for (StreamChoice stream : ConnectionRecords.streams(sql, connection.id())) {
      Table table = tables.get(stream.id());
      if (table == null) {
        continue;
      }
      ObjectNode entry =
          entries
              .addObject()
              .put("name", table.name().replaceFirst("^.*?__(?=.)", ""))
              .put("identifier", table.name());
      // A table whose origin has not changed is fresh, so this is not the rows' own time.
      ObjectNode config =
          entry
              .putObject("config")
              .put(
                  "loaded_at_field",
                  "(select synced_at from views._rk_freshness where table_name = %s)"
                      .formatted(Sql.text(table.name())));
      if (stream.on() && minutes > 0) {
        ObjectNode freshness = config.putObject("freshness");

        freshness
            .putObject("warn_after")
            .put("count", INTERVALS_TO_WARN * minutes)
            .put("period", "minute");
        freshness
            .putObject("error_after")
            .put("count", INTERVALS_TO_FAIL * minutes)
            .put("period", "minute");
      } else {
        config.putNull("freshness");
      }
      ArrayNode columns = entry.putArray("columns");
      Names.allUnique(table.visible().stream().map(Column::name).toList()).stream()
          // dbt would run a header that looks like a Jinja template, and quotes without escaping.
          .filter(name -> !name.matches("(?s).*[{}\"].*"))
          .forEach(name -> columns.addObject().put("name", name).put("quote", true));
    }
  }
}
