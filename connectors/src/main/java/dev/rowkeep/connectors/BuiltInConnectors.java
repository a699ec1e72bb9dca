package dev.rowkeep.connectors;

import dev.rowkeep.connectors.api.ApiConnector;
import dev.rowkeep.connectors.api.SaasConnector;
import dev.rowkeep.connectors.api.UrlConnector;
import dev.rowkeep.connectors.database.DatabaseConnectors;
import dev.rowkeep.connectors.external.ExternalConnectors;
import dev.rowkeep.connectors.file.FileConnector;
import dev.rowkeep.connectors.remote.S3Connector;
import dev.rowkeep.connectors.remote.SftpConnector;
import dev.rowkeep.connectors.sheets.SheetsConnector;
import dev.rowkeep.spi.Connector;
import java.util.ArrayList;
import java.util.List;

/** The connectors that come with Rowkeep. */
public final class BuiltInConnectors {
  private BuiltInConnectors() {}

  /** In the order they are asked; the first that accepts a source gets it. */
  public static List<Connector> all() {
    List<Connector> all =
        new ArrayList<>(List.of(new SheetsConnector(), new ApiConnector(), new UrlConnector()));
    all.addAll(List.of(new SftpConnector(), new S3Connector()));
    all.addAll(DatabaseConnectors.all());
    all.addAll(ExternalConnectors.all());
    // These end by taking whatever is left: any NAME:, and then any path.
    all.addAll(SaasConnector.all());
    all.add(new FileConnector());
    return List.copyOf(all);
  }
}
