package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Singer taps and Airbyte sources, by command or by the name that the operator gave one. */
public final class ExternalConnectors {
  /** The kind, and the start of the address, of a source that is one of the {@link Definitions}. */
  public static final String NAMED = "connector";

  public static final String CONFIG = "config";
  public static final String ROTATED = "rotated-config";

  private ExternalConnectors() {}

  public static List<Connector> all() {
    List<Connector> all = new ArrayList<>(List.of(new NamedConnector()));
    Program.PROTOCOLS.forEach(protocol -> all.add(new ProgramConnector(protocol)));
    return all;
  }

  /** Asks a program what its config takes, unless its definition says. */
  public static ConfigForm form(Definitions.Definition definition, Path scratchFolder) {
    JsonNode schema = definition.schema();
    if (!schema.isObject()) {
      Program program = Program.at(definition.source());
      Launcher launcher =
          new Launcher(
              program,
              ProgramConfig.none(),
              ProgramConnector.USUAL_SILENCE,
              "catalog",
              () -> scratchFolder.resolve(UUID.randomUUID().toString()),
              line -> {},
              Progress.NONE);
      schema = program.protocol().configSchema(launcher);
    }
    return new ConfigForm(schema);
  }
}
