package dev.rowkeep.engine.output.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HistoryAndRendersTest extends RenderFixture {
  @Test
  void aRepairedRenameRendersOnlyTheRowWhoseValueChanged() {
    render();
    data.set("sku,Product,stock", "a,Lamp,1", "b,Desk,2", "c,Couch,3");
    bench.sync();
    // The user has mapped the new column in the meantime.
    edit("{'columns': {'title': 'Product'}}");
    assertThat(bench.engine.renames().repair("t", "title", "Product").streams().get(0).toRender())
        .isOne();
    render();
    assertThat(renderer.made).hasSize(1);
    assertThat(bench.engine.rowStories().byKey("t", List.of("c")).get(0).renders())
        .extracting(each -> each.values().get("title"))
        .containsExactly("Couch", "Sofa");
  }

  @Test
  void aCellThatWasEmptiedAlongWithTheRenameIsDueAfterTheRepair() {
    render();
    data.set("sku,Product,stock", "a,Lamp,1", "b,Desk,2", "c,,3");
    bench.sync();
    bench.engine.renames().repair("t", "title", "Product");
    assertThat(states()).containsExactly("a done", "b done", "c not-checked");
  }

  @Test
  void anUndoneEditNeedsNoRenderAndAPurgedRowLosesItsOutputs() throws IOException {
    render();
    sync("a,Oops,1", "b,Desk,2");
    bench.engine.undos().undo("t", null);
    assertThat(states()).containsExactly("a done", "b done", "c done");

    sync("a,Lamp,1", "b,Desk,2");
    bench.engine.purges().purge("t", List.of());
    assertThat(bench.query("SELECT count(*) FROM rowkeep.renders")).containsExactly("2");
    try (Stream<Path> outputs = Files.walk(bench.engine.settings().home().resolve("outputs"))) {
      assertThat(outputs.filter(file -> file.toString().endsWith(".txt"))).hasSize(2);
    }
  }
}
