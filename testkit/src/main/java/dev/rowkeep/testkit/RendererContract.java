package dev.rowkeep.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.render.Blueprint;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Output;
import dev.rowkeep.spi.render.Renderer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every renderer promises. The template under test uses the variable "title". */
public abstract class RendererContract {
  private static final String AWKWARD = "Zoë 東京 007 \"a\" 'b' <i>&amp; $(id) %{pts} \\ {{x}}";

  private @Nullable Path folder;

  protected abstract Renderer renderer();

  protected abstract Map<String, String> settings();

  protected abstract Http http();

  /** Other valid settings, under which the same values give another output. */
  protected abstract Map<String, String> redesigned();

  /** The title as whoever gets the result would read it. */
  protected abstract String titleIn(Output output, FakeJob job) throws IOException;

  /** How many things have been done elsewhere that cost money or cannot be told to be repeats. */
  protected long effects() {
    return 0;
  }

  /** A title with all that another language might take for its own. */
  protected String awkwardTitle() {
    return AWKWARD;
  }

  protected Map<String, String> values(String title) {
    return Map.of("title", title);
  }

  @BeforeEach
  void keepFolder(@TempDir Path temporary) {
    folder = temporary;
  }

  protected final Path folder() {
    return requireNonNull(folder);
  }

  protected final Blueprint inspect(Map<String, String> settings) {
    return renderer().inspect(settings, http(), folder());
  }

  protected final Maker maker(Map<String, String> settings) {
    Map<String, String> all = new HashMap<>(settings);
    all.putAll(inspect(settings).added());
    return renderer().open(all, http());
  }

  protected final FakeJob job(String title) {
    return new FakeJob(folder(), values(title));
  }

  protected final Map<String, String> with(String name, String value) {
    Map<String, String> changed = new HashMap<>(settings());
    changed.put(name, value);
    return changed;
  }

  protected static String text(Output output) {
    return new String(output.bytes(), StandardCharsets.UTF_8);
  }

  @Test
  void declaresItsSettingsAndVariables() {
    Blueprint blueprint = inspect(settings());

    assertThat(renderer().settings())
        .extracting(Setting::name)
        .startsWith(renderer().kind())
        .containsAll(settings().keySet())
        .containsAll(blueprint.added().keySet())
        .containsAll(renderer().operatorSettings());
    if (!renderer().traits().contains(Renderer.Trait.ANY_VARIABLES)) {
      assertThat(blueprint.variables()).extracting(Blueprint.Variable::name).contains("title");
    }
  }

  @Test
  void theDesignChangesOnlyWithWhatShapesTheOutput() {
    assertThat(inspect(settings()).design())
        .isEqualTo(inspect(settings()).design())
        .isNotEqualTo(inspect(redesigned()).design());
  }

  @Test
  void aCellStaysText() throws IOException {
    FakeJob job = job(awkwardTitle());
    Output output = maker(settings()).make(job);

    assertThat(output.extension()).matches("[a-z0-9]+");
    assertThat(titleIn(output, job)).isEqualTo(awkwardTitle());
  }

  @Test
  void aPreviewDoesNothingElsewhere() {
    FakeJob job = job("Lamp");

    assertThat(maker(settings()).preview(job).bytes()).isNotEmpty();
    assertThat(effects()).isZero();
    assertThat(job.remembered()).isEmpty();
  }

  @Test
  void aSecondAttemptIsNotBilled() throws IOException {
    Maker maker = maker(settings());
    FakeJob job = job("Lamp");
    maker.make(job);
    long once = effects();

    assertThat(titleIn(maker.make(job.again()), job)).isEqualTo("Lamp");
    assertThat(effects()).isEqualTo(once);
  }

  @Test
  void rowsRenderedAtOnceDoNotMix() throws IOException {
    Maker maker = maker(settings());
    Map<FakeJob, CompletableFuture<Output>> outputs = new HashMap<>();
    for (String title : List.of("Lamp", "Desk")) {
      FakeJob job = job(title);
      outputs.put(
          job,
          CompletableFuture.supplyAsync(() -> maker.make(job), task -> new Thread(task).start()));
    }
    for (Map.Entry<FakeJob, CompletableFuture<Output>> each : outputs.entrySet()) {
      assertThat(titleIn(each.getValue().join(), each.getKey()))
          .isEqualTo(each.getKey().values().get("title"));
    }
  }
}
