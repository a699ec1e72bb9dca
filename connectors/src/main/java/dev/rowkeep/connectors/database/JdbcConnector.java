package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.util.List;

/** Reads {@code jdbc:} addresses through a driver that the user has put in the drivers folder. */
final class JdbcConnector implements Connector {
  @Override
  public String kind() {
    return "jdbc";
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return config.address().startsWith("jdbc:");
  }

  @Override
  public List<Setting> settings() {
    return DatabaseSettings.after(DatabaseSettings.USER, DatabaseSettings.PASSWORD);
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    DatabaseSettings settings = DatabaseSettings.of(config);
    DroppedInDriver driver = new DroppedInDriver(config, context.home().resolve("drivers"));
    return new DatabaseSource(
        new OtherDatabase(driver, settings, context.clock()), settings, context);
  }
}
