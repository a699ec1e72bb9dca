package dev.rowkeep.connectors.external;

import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.util.List;
import java.util.Set;

/** {@code connector:NAME}: a program that the operator has defined, for anyone to configure. */
final class NamedConnector implements Connector {
  @Override
  public String kind() {
    return ExternalConnectors.NAMED;
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return config.address().startsWith(kind() + ":");
  }

  @Override
  public List<Setting> settings() {
    return ProgramConnector.SETTINGS;
  }

  /** Its config has a form of its own. */
  @Override
  public Set<String> usualSettings() {
    return Set.of();
  }

  /** Nothing that the caller gives becomes part of the command. */
  @Override
  public boolean reachesThisMachine(SourceConfig config) {
    return false;
  }

  @Override
  public SourceConfig connect(SourceConfig config, SourceContext context) {
    Launcher launcher = launcher(config, context);
    launcher.program().protocol().check(launcher);
    return config;
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    return new ProgramSource(launcher(config, context));
  }

  private Launcher launcher(SourceConfig config, SourceContext context) {
    Definitions definitions = new Definitions(context.home());
    String name = config.address().substring(kind().length() + 1);
    return ProgramConnector.launcher(definitions.get(name).source(), config, context);
  }
}
