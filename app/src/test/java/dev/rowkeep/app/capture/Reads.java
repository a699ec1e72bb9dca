package dev.rowkeep.app.capture;

import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Source;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Notes how each read of the built-in connectors was answered. */
final class Reads {
  private final List<String> seen = new CopyOnWriteArrayList<>();

  List<Connector> connectors() {
    return BuiltInConnectors.all().stream().map(each -> watched(Connector.class, each)).toList();
  }

  /** Those since the last call, such as "items all", "items changes" and "items keys". */
  List<String> take() {
    List<String> taken = List.copyOf(seen);
    seen.clear();
    return taken;
  }

  private <T> T watched(Class<T> type, T real) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              Object answer;
              try {
                answer = method.invoke(real, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
              if (answer instanceof ReadResult result && arguments[0] instanceof ReadRequest read) {
                String rows = result.changes() == null ? " all" : " changes";
                seen.add(
                    read.stream() + (read.extent() == ReadRequest.Extent.KEYS ? " keys" : rows));
              }
              return answer instanceof Source source ? watched(Source.class, source) : answer;
            }));
  }
}
