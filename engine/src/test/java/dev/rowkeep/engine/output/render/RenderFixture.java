package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.fixture.ScriptedRenderer;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.render.Job;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;

/** A template "cards" over the table "t", whose batches render one row at a time. */
abstract class RenderFixture extends StoreContract {
  static final String HEADER = "sku,title,stock";

  ScriptedRenderer renderer;
  Templates templates;
  Batches batches;
  Renders renders;

  @BeforeEach
  void addTemplate() {
    renderer = bench.renderer;
    templates = bench.engine.rendering().templates();
    batches = bench.engine.rendering().batches();
    renders = bench.engine.rendering().renders();
    data.set(HEADER, "a,Lamp,1", "b,Desk,2", "c,Sofa,3");
    bench.mirror("sku");
    add("cards", "{'settings': {'scripted': 'title'}, 'concurrency': 1}");
  }

  void add(String name, String json) {
    templates.add(name, "t", parse(json), null, bench.caller);
  }

  void edit(String json) {
    templates.edit("cards", parse(json), null, bench.caller);
  }

  StreamResult sync(String... rows) {
    data.set(HEADER, rows);
    return bench.sync();
  }

  Batch render() {
    return render(Selection.Rows.DUE);
  }

  Batch render(Selection.Rows rows) {
    renderer.made.clear();
    return batches.render(
        "cards", new Selection(rows, null), Batches.ANY_NUMBER, Map.of(), batch -> {});
  }

  /** Runs an action in the first render from now on. */
  void once(Consumer<Job> action) {
    renderer.during =
        job -> {
          renderer.during = later -> {};
          action.accept(job);
        };
  }

  /** Such as "a done". */
  List<String> states() {
    return renders.list("cards", null).stream()
        .map(row -> row.key() + " " + Slugs.of(row.state()))
        .toList();
  }

  long id(String key) {
    return renders.rowWithKey("cards", key);
  }

  RowRender row(String key) {
    return renders.row("cards", id(key));
  }

  String output(String key) throws IOException {
    try (InputStream in = renders.output("cards", row(key).render()).content().get()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private static TemplateEdit parse(String json) {
    return Json.read(json.replace('\'', '"'), TemplateEdit.class);
  }
}
