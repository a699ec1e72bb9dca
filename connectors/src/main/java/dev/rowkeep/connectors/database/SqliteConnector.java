package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.nio.file.Path;
import java.util.List;

/** Reads {@code sqlite:PATH}, and bare paths that end as SQLite's files do. */
final class SqliteConnector implements Connector {
  private static final String SCHEME = "(?i)^(jdbc:)?sqlite:(//)?";

  @Override
  public String kind() {
    return "sqlite";
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return config.address().matches(SCHEME + ".*|[^:]*\\.(sqlite3?|db3?)");
  }

  @Override
  public List<Setting> settings() {
    return DatabaseSettings.after();
  }

  @Override
  public SourceConfig anchor(SourceConfig config, Path workingFolder) {
    Path file = workingFolder.resolve(path(config)).toAbsolutePath().normalize();
    return new SourceConfig("sqlite:" + file, config.settings());
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    DatabaseSettings settings = DatabaseSettings.of(config);
    return new DatabaseSource(
        new Sqlite(path(config), settings, context.clock()), settings, context);
  }

  private static Path path(SourceConfig config) {
    String path = config.address().replaceFirst(SCHEME, "");
    // A shell leaves a ~ alone when it follows the scheme.
    return path.startsWith("~/")
        ? Path.of(System.getProperty("user.home"), path.substring(2))
        : Path.of(path);
  }
}
