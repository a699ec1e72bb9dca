package dev.rowkeep.engine.manage.connect;

import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.SourceConfig;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The kinds of source that are installed. */
public final class SourceKinds {
  private final List<Connector> connectors;

  public SourceKinds(List<Connector> connectors) {
    this.connectors = connectors;
  }

  public List<SourceKind> all() {
    return connectors.stream().map(SourceKind::of).toList();
  }

  /** A kind that is no longer installed has no settings. */
  public SourceKind named(String kind) {
    return first(connector -> connector.kind().equals(kind))
        .orElse(new SourceKind(kind, "", List.of(), List.of(), true, Map.of()));
  }

  /** The kind that an address is by itself. */
  public Optional<SourceKind> of(String address) {
    return first(connector -> connector.accepts(new SourceConfig(address, Map.of())));
  }

  private Optional<SourceKind> first(Predicate<Connector> test) {
    return connectors.stream().filter(test).findFirst().map(SourceKind::of);
  }
}
