package dev.rowkeep.connectors.render;

import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.render.Blueprint;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Renderer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Fills in a Handlebars template, giving a file for each row. */
public final class FileRenderer implements Renderer {
  private static final String TYPE = "type";

  @Override
  public String kind() {
    return "file";
  }

  @Override
  public String title() {
    return "File";
  }

  @Override
  public String summary() {
    return "An HTML, SVG, Markdown or text file for each row.";
  }

  @Override
  public List<Setting> settings() {
    return List.of(
        Setting.of(kind(), Setting.Kind.FILE, "A Handlebars template, such as <h1>{{name}}</h1>."),
        new Setting(
            TYPE,
            Setting.Kind.TEXT,
            "What the template gives, which decides how cells are escaped.",
            Stream.of(FileType.values()).map(Slugs::of).toList()));
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.INSTANT);
  }

  @Override
  public Map<String, String> impliedBy(String fileName) {
    return Map.of(TYPE, Slugs.of(FileType.ofFile(fileName)));
  }

  @Override
  public Blueprint inspect(Map<String, String> settings, Http http, Path workingFolder) {
    FileType type = type(settings);
    String text = settings.getOrDefault(kind(), "");
    return new Blueprint(
        type + "\n" + text,
        new TextTemplate(text, type)
            .variables().stream()
                .map(name -> new Blueprint.Variable(name, false, false, List.of()))
                .toList(),
        Map.of(TYPE, Slugs.of(type)));
  }

  @Override
  public Maker open(Map<String, String> settings, Http http) {
    return new TextTemplate(settings.getOrDefault(kind(), ""), type(settings));
  }

  private static FileType type(Map<String, String> settings) {
    return Slugs.parse(FileType.class, settings.getOrDefault(TYPE, "html"), "type of file");
  }
}
