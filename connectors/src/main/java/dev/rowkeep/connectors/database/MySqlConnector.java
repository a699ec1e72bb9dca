package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.util.List;

/** Reads {@code mysql://} and {@code mariadb://} addresses. */
final class MySqlConnector implements Connector {
  @Override
  public String kind() {
    return "mysql";
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return config.address().matches("(?is)(jdbc:)?(mysql|mariadb):.*");
  }

  @Override
  public List<Setting> settings() {
    return DatabaseSettings.after(
        DatabaseSettings.USER, DatabaseSettings.PASSWORD, DatabaseSettings.CA_FILE);
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    DatabaseSettings settings = DatabaseSettings.of(config);
    return new DatabaseSource(new MySql(config, settings), settings, context);
  }
}
