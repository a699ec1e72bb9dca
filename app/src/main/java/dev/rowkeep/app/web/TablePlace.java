package dev.rowkeep.app.web;

import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus;
import dev.rowkeep.engine.manage.status.Statuses.StreamStatus;
import dev.rowkeep.engine.manage.status.Verdict;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import io.javalin.http.Context;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The table that a request under {@link Link#TABLE} is about. It may not have been synced yet. */
public record TablePlace(ConnectionStatus connection, StreamStatus stream) {
  private static final Set<String> TOLD_ELSEWHERE =
      Set.of(
          "no-key",
          "column-missing",
          "template-blocked",
          "column-renamed",
          "column-repaired",
          "held",
          "discarded",
          "schedule-paused");

  public static TablePlace of(Engine engine, Context context) {
    ConnectionStatus connection = engine.statuses().of(context.pathParam("connection"));
    String table = context.pathParam("table");
    return connection.streams().stream()
        .filter(stream -> stream.table().equals("raw." + table))
        .findAny()
        .map(stream -> new TablePlace(connection, stream))
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.NOT_FOUND,
                    "%s has no table %s."
                        .formatted(Words.quote(connection.connection()), Words.quote(table)),
                    "Open the connection to see its tables."));
  }

  /** What engine services call this table. */
  public String reference() {
    return connection.connection() + "/" + stream.stream();
  }

  /** Its columns and counts; it has none before its first sync. */
  public Table stored(Engine engine) {
    return engine.tableSettings().table(connection.connection(), stream.stream());
  }

  public String url() {
    return Link.toTable(connection.connection(), stream.table());
  }

  /**
   * The standing warnings and those of the last sync, but for the ones with a banner of their own.
   * The weightiest come first.
   */
  public List<Warning> otherWarnings() {
    StreamResult last = stream.last();
    return Stream.concat(
            stream.warnings().stream(), last == null ? Stream.empty() : last.warnings().stream())
        .filter(warning -> !TOLD_ELSEWHERE.contains(warning.code()))
        .distinct()
        .sorted(Comparator.comparing(warning -> !Verdict.weighs(warning)))
        .toList();
  }

  /** With its connection, for where that is not plain. */
  public String fullTitle() {
    return stream.stream().equals(StreamInfo.LONE)
        ? connection.title()
        : connection.title() + "/" + stream.stream();
  }

  public String title() {
    return stream.stream().equals(StreamInfo.LONE) ? connection.title() : stream.stream();
  }
}
