package dev.rowkeep.app.faults;

import dev.rowkeep.app.TestClient;
import java.util.List;
import java.util.Map;

/** Each run adds its whole read, so a run that is carried out twice shows. */
final class AppendedTable extends ModelTable {
  private final FaultyOrigin origin;

  AppendedTable(FaultyOrigin origin, long seed) {
    super("readings", seed);
    this.origin = origin;
  }

  @Override
  void create(TestClient api) {
    become(offer(), () -> connect(api, origin.url(name), Map.of("mode", "append")));
  }

  @Override
  void change(TestClient api) {
    become(offer(), () -> sync(api));
  }

  private Rows offer() {
    List<String> lines = random.ints(3, 0, 1000).mapToObj(value -> "hall," + value).toList();
    origin.offer(name, "place,value", lines);
    return current().appending(lines);
  }
}
