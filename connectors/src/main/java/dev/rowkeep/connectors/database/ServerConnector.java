package dev.rowkeep.connectors.database;

import dev.rowkeep.connectors.ssh.SshLogin;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Prompt;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a database server whose address starts with {@code kind} or {@code otherScheme}. */
record ServerConnector(String kind, String otherScheme, Opener opener) implements Connector {
  /** Makes the database that an address names, without contacting it. */
  interface Opener {
    Database open(SourceConfig config, DatabaseSettings settings, SourceContext context);
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return config.address().matches("(?is)(jdbc:)?(%s|%s):.*".formatted(kind, otherScheme));
  }

  @Override
  public String example() {
    return kind + "://db.example.com/shop";
  }

  @Override
  public Map<String, Prompt> prompts() {
    return Map.of(
        "user",
        new Prompt("User", "One that may only read is enough.", ""),
        "password",
        new Prompt("Password", "It is stored encrypted.", ""));
  }

  @Override
  public List<Setting> settings() {
    List<Setting> own =
        DatabaseSettings.after(
            DatabaseSettings.USER, DatabaseSettings.PASSWORD, DatabaseSettings.CA_FILE);
    return Stream.concat(own.stream(), Tunnel.SETTINGS.stream()).toList();
  }

  @Override
  public boolean reachesThisMachine(SourceConfig config) {
    return false;
  }

  @Override
  public List<String> destination(SourceConfig config) {
    return Stream.concat(
            Stream.of(config.address()),
            Stream.of(DatabaseSettings.CA_FILE, Tunnel.BASTION, SshLogin.HOST_KEY)
                .map(setting -> config.get(setting.name()).orElse("")))
        .toList();
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    DatabaseSettings settings = DatabaseSettings.of(config);
    return new DatabaseSource(opener.open(config, settings, context), settings, context);
  }
}
