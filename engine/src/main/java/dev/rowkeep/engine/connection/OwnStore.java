package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.spi.DatabaseAddress;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Recognises the address of the PostgreSQL database that is Rowkeep's store. */
final class OwnStore {
  private OwnStore() {}

  /** A proxy or a second interface can pass; the connector lists no records of Rowkeep's anyway. */
  static boolean isAt(String address, Settings settings) {
    if (settings.text(Option.STORE).isEmpty()
        || !address.matches("(?is)(jdbc:)?postgres(ql)?://.*")) {
      return false;
    }
    DatabaseAddress store = DatabaseAddress.parse(settings.text(Option.STORE));
    DatabaseAddress source = DatabaseAddress.parse(address.replaceFirst("(?i)^jdbc:", ""));
    return store.database().equals(source.database())
        && store.port() == source.port()
        && (store.host().equalsIgnoreCase(source.host())
            || !Collections.disjoint(machines(store.host()), machines(source.host())));
  }

  private static List<InetAddress> machines(String host) {
    try {
      return Stream.of(InetAddress.getAllByName(host))
          .map(
              each ->
                  each.isLoopbackAddress() || each.isAnyLocalAddress()
                      ? InetAddress.getLoopbackAddress()
                      : each)
          .toList();
    } catch (UnknownHostException e) {
      return List.of();
    }
  }
}
