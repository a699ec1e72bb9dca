package dev.rowkeep.app.cli;

import dev.rowkeep.connectors.BuiltInRenderers;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.output.render.TemplateEdit;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.render.Renderer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options that 'template add' and 'template edit' share. */
final class TemplateOptions {
  @Option(
      names = "--map",
      paramLabel = "VARIABLE=COLUMN",
      description = "Fill a variable from a column. Those named like a column need no mapping.")
  Map<String, String> columns = new LinkedHashMap<>();

  @Option(
      names = "--constant",
      paramLabel = "VARIABLE=TEXT",
      description = "Give a variable a constant.")
  Map<String, String> constants = new LinkedHashMap<>();

  @Option(
      names = "--require",
      paramLabel = "VARIABLE",
      description = "Treat rows where it is empty as invalid.")
  List<String> required = new ArrayList<>();

  @Option(
      names = "--optional",
      paramLabel = "VARIABLE",
      description = "Render rows where it is empty.")
  List<String> optional = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "RULE",
      description = "Choose rows, as in 'price > 10'. Repeat it for more rules; '' removes all.")
  @Nullable List<String> where;

  @Option(
      names = "--match",
      paramLabel = "all|any",
      description = "How many rules a row must meet.")
  @Nullable String match;

  @Option(
      names = "--concurrency",
      paramLabel = "N",
      description = "Renders at once; 2 unless given.")
  @Nullable Integer concurrency;

  @Option(
      names = "--per-minute",
      paramLabel = "N",
      description = "The most to start in a minute; 0 for no limit.")
  @Nullable Integer perMinute;

  @Option(
      names = "--keep",
      paramLabel = "TIME",
      description = "How long outputs are kept, such as 30d; forever unless given.")
  @Nullable String keep;

  @Option(names = "--auto", negatable = true, description = "Render after each sync.")
  @Nullable Boolean auto;

  @Option(
      names = "--cap",
      paramLabel = "N",
      description = "The most to render after a sync without approval; 100 unless given.")
  @Nullable Integer cap;

  @Option(
      names = "--public-outputs",
      negatable = true,
      description = "Give each row an unguessable address at which anyone gets its current output.")
  @Nullable Boolean publicOutputs;

  @Option(
      names = "--title",
      paramLabel = "TEXT",
      description = "What the web app calls it. Any text will do.")
  @Nullable String title;

  private final SourceOptions settings = new SourceOptions();
  private final List<Renderer> renderers = BuiltInRenderers.all();

  void addTo(CommandSpec spec) {
    Map<String, Setting> byName = new LinkedHashMap<>();
    renderers.forEach(
        r -> r.settings().forEach(setting -> byName.putIfAbsent(setting.name(), setting)));
    settings.addSettings(spec, byName.values());
  }

  TemplateEdit edit(Caller caller) {
    Map<String, String> given = settings.given(caller);
    for (Renderer renderer : renderers) {
      settings
          .path(renderer.kind())
          .map(renderer::impliedBy)
          .orElse(Map.of())
          .forEach(given::putIfAbsent);
    }
    Map<String, Boolean> needs = new LinkedHashMap<>();
    required.forEach(variable -> needs.put(variable, true));
    optional.forEach(variable -> needs.put(variable, false));
    return new TemplateEdit(
        given.isEmpty() ? null : given,
        columns,
        constants,
        needs,
        where == null ? null : where.stream().filter(rule -> !rule.isBlank()).toList(),
        match == null ? null : Slugs.parse(Filter.Match.class, match, "way to match"),
        concurrency,
        perMinute,
        keep,
        auto,
        cap,
        publicOutputs,
        title);
  }

  /** The template's file, unless it is a pipe or the like, which cannot be read again. */
  @Nullable Path file(Caller caller) {
    return renderers.stream()
        .flatMap(renderer -> settings.path(renderer.kind()).stream())
        .map(path -> caller.workingFolder().resolve(path).normalize())
        .filter(path -> Files.isRegularFile(path) && !path.startsWith("/dev"))
        .findAny()
        .orElse(null);
  }
}
