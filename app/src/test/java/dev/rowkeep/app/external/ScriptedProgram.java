package dev.rowkeep.app.external;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A tap or source that is a shell script for each step, and that keeps what it was given. JSON is
 * written here with backticks for its quotes.
 */
final class ScriptedProgram {
  private static final String DISPATCHER =
      """
      here=$(dirname "$0")
      step=read
      for word; do
        case $word in
          spec | --about) step=spec ;;
          check) step=check ;;
          discover | --discover) step=discover ;;
          /*.json) cp "$word" "$here/" ;;
        esac
      done
      echo "$step $*" >> "$here/calls"
      [ ! -f "$here/$step.sh" ] || . "$here/$step.sh"
      """;

  private final Path folder;

  ScriptedProgram(Path parent) {
    folder = parent.resolve("my program");
    write("run.sh", DISPATCHER);
  }

  static String json(String text) {
    return text.replace('`', '"');
  }

  /** The shell's command that prints these messages. */
  static String say(String... messages) {
    return "cat <<'END'\n" + json(String.join("\n", messages)) + "\nEND";
  }

  String address(String protocol) {
    return "%s:sh '%s'".formatted(protocol, file("run.sh"));
  }

  ScriptedProgram on(String step, String... commands) {
    write(step + ".sh", String.join("\n", commands) + "\n");
    return this;
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  String text(String name) {
    try {
      return Files.readString(file(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The last config, catalog or state that it was given. */
  JsonNode given(String name) {
    return Json.read(text(name + ".json"), JsonNode.class);
  }

  /** The arguments of each read since this was last asked. */
  List<String> takeReads() {
    List<String> reads = text("calls").lines().filter(call -> call.startsWith("read")).toList();
    write("calls", "");
    return reads;
  }

  void write(String name, String text) {
    try {
      Files.createDirectories(folder);
      Files.writeString(file(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
