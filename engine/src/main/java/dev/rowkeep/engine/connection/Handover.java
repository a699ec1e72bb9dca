package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.secret.Redactor;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.SourceConfig;
import java.time.Clock;
import java.util.List;

/**
 * All that another process needs to open a source, secrets included.
 *
 * @param hidden the texts that no log or error may show
 */
public record Handover(Connection owner, SourceConfig config, List<String> hidden) {
  /** Opens it where there is no store. A replaced credential shows in {@code learned()}. */
  public OpenSource open(List<Connector> connectors, Settings settings, Http http, Spool spool) {
    return new OpenSource(
        owner,
        () ->
            new OpenSource.Prepared(Sources.ofKind(connectors, owner), config, Redactor.of(hidden)),
        (connection, name, value) -> {},
        () -> false,
        List::of,
        new Sources.Lendings(
            settings,
            http,
            spool,
            Clock.systemUTC(),
            new CompareLimit(settings),
            () -> {
              throw new IllegalStateException("Only a store can hash cells.");
            }),
        Progress.NONE);
  }

  @Override
  public String toString() {
    return "Handover[" + owner.name() + "]";
  }
}
