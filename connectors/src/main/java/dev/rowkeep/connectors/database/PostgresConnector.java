package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.util.List;

/** Reads {@code postgresql://} addresses. */
final class PostgresConnector implements Connector {
  @Override
  public String kind() {
    return "postgresql";
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return config.address().matches("(?is)(jdbc:)?postgres(ql)?:.*");
  }

  @Override
  public List<Setting> settings() {
    return DatabaseSettings.after(
        DatabaseSettings.USER, DatabaseSettings.PASSWORD, DatabaseSettings.CA_FILE);
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    DatabaseSettings settings = DatabaseSettings.of(config);
    return new DatabaseSource(new Postgres(config, settings, context), settings, context);
  }
}
