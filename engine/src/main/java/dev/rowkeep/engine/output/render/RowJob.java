package dev.rowkeep.engine.output.render;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.render.Job;
import dev.rowkeep.spi.render.Output;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A row as a maker sees it. Closing it removes its folder. */
final class RowJob implements Job, AutoCloseable {
  private static final JsonFactory JSON = new JsonFactory();

  private final Template template;
  private final RenderQueue.Taken render;
  private final Map<String, String> values;
  private final Spool spool;
  private final Progress progress;
  private final Consumer<String> notes;
  private String note;
  private @Nullable Path folder;

  RowJob(
      Template template,
      RenderQueue.Taken render,
      Spool spool,
      Progress progress,
      Consumer<String> notes) {
    this.template = template;
    this.render = render;
    this.values = parse(render.variables());
    this.spool = spool;
    this.progress = progress;
    this.notes = notes;
    this.note = render.note();
  }

  /** What the template's renderer would make or send for these values, at no cost. */
  static Output preview(
      RenderServices shop,
      Template template,
      long row,
      Map<String, String> values,
      Map<String, String> environment) {
    Renderers.Opened opened = shop.renderers().open(template, environment);
    RenderQueue.Taken render = new RenderQueue.Taken(0, row, 0, 1, Json.write(values), "");
    try (RowJob job = new RowJob(template, render, shop.spool(), Progress.NONE, note -> {})) {
      Output output = opened.maker().preview(job);
      byte[] bytes = output.bytes();
      return new Output(output.extension(), out -> out.write(bytes));
    } catch (RowkeepException e) {
      Problem safe = opened.redactor().redact(e.problem());
      throw new RowkeepException(safe);
    }
  }

  /** Reads a render's variables, a flat JSON object of texts. */
  static Map<String, String> parse(String variables) {
    Map<String, String> values = new LinkedHashMap<>();
    try (JsonParser parser = JSON.createParser(variables)) {
      parser.nextToken();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        values.put(name, parser.nextTextValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return values;
  }

  @Override
  public String id() {
    return "render_" + template.salt() + "_" + render.firstId();
  }

  @Override
  public String template() {
    return template.name();
  }

  @Override
  public long row() {
    return render.row();
  }

  @Override
  public Map<String, String> values() {
    return values;
  }

  @Override
  public boolean isTyped(String variable) {
    return template.bindings().stream()
        .anyMatch(binding -> binding.variable().equals(variable) && binding.type() != null);
  }

  @Override
  public String remembered() {
    return note;
  }

  @Override
  public void remember(String newNote) {
    notes.accept(newNote);
    note = newNote;
  }

  @Override
  public Path folder() {
    if (folder == null) {
      try {
        folder = Files.createDirectory(spool.newPath());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return folder;
  }

  @Override
  public Progress progress() {
    return progress;
  }

  @Override
  public void close() {
    if (folder != null) {
      Folders.delete(folder);
    }
  }
}
