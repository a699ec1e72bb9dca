package dev.rowkeep.engine.manage.derived;

import dev.rowkeep.engine.base.secret.References;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.SyncEngine;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/** A query over Rowkeep's own tables, as a source: {@code sql:SELECT …} or {@code sql:@FILE}. */
public final class QueryConnector implements Connector {
  public static final String KIND = "sql";
  private static final String PREFIX = KIND + ":";

  private final Lineage lineage;

  public QueryConnector(Lineage lineage) {
    this.lineage = lineage;
  }

  public static boolean isQuery(String address) {
    return address.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
  }

  /** What follows "sql:" in an address. */
  public static String queryIn(String address) {
    return address.substring(PREFIX.length()).strip();
  }

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return isQuery(config.address());
  }

  @Override
  public List<Setting> settings() {
    return List.of();
  }

  @Override
  public boolean reachesThisMachine(SourceConfig config) {
    return queryIn(config.address()).startsWith("@");
  }

  /** A file is read once, here, so that exports and backups hold the query itself. */
  @Override
  public SourceConfig anchor(SourceConfig config, Path workingFolder) {
    if (SyncEngine.chosenIn(config.settings()) == SyncEngine.SPARK) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A query's table is kept in the store, and cannot be an Iceberg table.",
          "Leave out the Spark engine.");
    }
    String query = queryIn(config.address());
    if (query.startsWith("@")) {
      query = References.asLiteral(read(workingFolder, query.substring(1)));
    }
    return new SourceConfig(PREFIX + query, config.settings());
  }

  private static String read(Path folder, String file) {
    try {
      return Files.readString(folder.resolve(file)).replace("\uFEFF", "").strip();
    } catch (IOException | InvalidPathException e) {
      throw new RowkeepException(
          ErrorCode.FILE_UNREADABLE,
          "The query's file %s cannot be read.".formatted(Words.quote(file)),
          "Check its path, and that it is saved as UTF-8.",
          e);
    }
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    return new QuerySource(lineage, queryIn(config.address()));
  }
}
