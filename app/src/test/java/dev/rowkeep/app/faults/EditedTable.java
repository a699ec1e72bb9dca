package dev.rowkeep.app.faults;

import dev.rowkeep.app.TestClient;
import java.util.List;
import java.util.Map;

/** A detached table whose rows are added, changed and deleted by hand. */
final class EditedTable extends ModelTable {
  private final FaultyOrigin origin;

  EditedTable(FaultyOrigin origin, long seed) {
    super("notes", seed);
    this.origin = origin;
  }

  @Override
  void create(TestClient api) {
    List<String> lines = List.of("ann,first", "ben,second");
    origin.offer(name, "who,note", lines);
    become(current().appending(lines), () -> connect(api, origin.url(name), Map.of()));
    granted(api.post(path() + "/detach", Map.of("yes", true)));
  }

  @Override
  void change(TestClient api) {
    Rows now = current();
    String note = "note " + random.nextInt();
    Map<String, Object> body = Map.of("cells", Map.of("who", "cy", "note", note));
    Rows.Row row = now.live().get(random.nextInt(now.live().size()));
    String rowPath = path() + "/rows/" + row.id();
    switch (random.nextInt(now.live().size() > 1 ? 3 : 2)) {
      case 0 ->
          become(
              now.appending(List.of("cy," + note)),
              () -> granted(api.post(path() + "/rows", body)));
      case 1 ->
          become(
              now.replacing(row, List.of(new Rows.Row(row.id(), "cy," + note))),
              () -> granted(api.send("PATCH", rowPath, body)));
      default ->
          become(now.replacing(row, List.of()), () -> granted(api.send("DELETE", rowPath, "")));
    }
  }
}
