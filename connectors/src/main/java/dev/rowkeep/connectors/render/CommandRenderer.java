package dev.rowkeep.connectors.render;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowkeep.connectors.external.CommandWords;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.render.Blueprint;
import dev.rowkeep.spi.render.Job;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Output;
import dev.rowkeep.spi.render.Renderer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Runs the operator's program for each row. Values never become arguments. */
public final class CommandRenderer implements Renderer {
  private static final String FOLDER = "folder";
  private static final String EXTENSION = "extension";

  @Override
  public String kind() {
    return "command";
  }

  @Override
  public String title() {
    return "Command";
  }

  @Override
  public String summary() {
    return "Whatever a program on this machine makes of each row.";
  }

  @Override
  public List<Setting> settings() {
    return List.of(
        Setting.of(kind(), Setting.Kind.TEXT, "A program and its arguments, run for each row."),
        Setting.of(FOLDER, Setting.Kind.TEXT, "Where the command runs; here unless given."),
        Setting.of(EXTENSION, Setting.Kind.TEXT, "How its outputs' names end; txt unless given."),
        DurationSettings.LIMIT);
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.ANY_VARIABLES);
  }

  @Override
  public Set<String> operatorSettings() {
    return Set.of(kind(), FOLDER);
  }

  @Override
  public Blueprint inspect(Map<String, String> settings, Http http, Path workingFolder) {
    Runner runner = runner(settings);
    Path folder = workingFolder.resolve(runner.folder()).toAbsolutePath().normalize();
    return new Blueprint(
        runner.words() + " " + runner.extension(), List.of(), Map.of(FOLDER, folder.toString()));
  }

  @Override
  public Maker open(Map<String, String> settings, Http http) {
    return runner(settings);
  }

  private Runner runner(Map<String, String> settings) {
    String extension =
        settings.getOrDefault(EXTENSION, "txt").replaceFirst("^\\.", "").toLowerCase(Locale.ROOT);
    if (!extension.matches("[a-z0-9]{1,10}")) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "An extension is up to 10 letters and digits.",
          "Give one such as pdf or png.");
    }
    return new Runner(
        CommandWords.split(settings.getOrDefault(kind(), "")),
        Path.of(settings.getOrDefault(FOLDER, "")),
        extension,
        DurationSettings.limit(settings));
  }

  private record Runner(List<String> words, Path folder, String extension, Duration limit)
      implements Maker {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Systems refuse to start a program with a much larger environment. */
    private static final int MOST_CHARACTERS = 30_000;

    @Override
    public Output make(Job job) {
      try {
        Path values = job.folder().resolve("values.json");
        Files.write(values, preview(job).bytes());
        Path output = job.folder().resolve("output." + extension);
        Map<String, String> variables = variables(job.values());
        variables.put("ROWKEEP_VALUES", values.toString());
        variables.put("ROWKEEP_OUTPUT", output.toString());
        variables.put("ROWKEEP_RENDER", job.id());
        Programs.Exit exit =
            Programs.run(
                new ProcessBuilder(words).directory(folder.toFile()),
                variables,
                noInput -> {},
                limit,
                job,
                "Install it or give its whole path, and check that its folder is still there.");
        if (exit.status() != 0) {
          throw new RowkeepException(
              ErrorCode.RENDER_FAILED,
              "The command ended with status %d. %s"
                  .formatted(exit.status(), exit.lastWords())
                  .strip(),
              "Correct the row or the program, then retry.");
        }
        return Output.file(extension, Files.exists(output) ? output : exit.output());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    /** The program may do anything, so a preview shows only what it would be given. */
    @Override
    public Output preview(Job job) {
      return Output.text("json", JSON.valueToTree(job.values()).toPrettyString());
    }

    private static Map<String, String> variables(Map<String, String> values) {
      Map<String, String> variables = new HashMap<>();
      int room = MOST_CHARACTERS;
      for (Map.Entry<String, String> value : values.entrySet()) {
        String text = value.getValue();
        if (text.length() <= room && text.indexOf('\0') < 0) {
          room -= text.length();
          String name = value.getKey().toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
          variables.putIfAbsent("ROW_" + name, text);
        }
      }
      return variables;
    }
  }
}
