package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Starts one program, as often as a run needs it.
 *
 * @param newPath gives paths for scratch files
 * @param catalogOption the name under which a Singer tap takes its catalog
 */
record Launcher(
    Program program,
    ProgramConfig config,
    Duration silenceLimit,
    String catalogOption,
    Supplier<Path> newPath,
    Consumer<String> log,
    Progress progress) {

  boolean commandGives(String option) {
    return program.command().gives(option);
  }

  /** Runs the program to its end, and fails if it does. */
  Transcript ask(Call call) {
    try (Execution execution = start(call, List.of())) {
      execution.finish();
      Problem failure = execution.failure();
      if (failure != null) {
        throw ProgramFailures.thrown(failure);
      }
      return execution.transcript();
    }
  }

  Execution start(Call call, List<Capture> captures) {
    Map<String, JsonNode> contents = new LinkedHashMap<>();
    JsonNode settings = config.current();
    if (call.takesConfig()) {
      contents.put("config", settings);
    }
    contents.putAll(call.files());
    Transcript transcript = new Transcript(program.protocol(), config, log, captures);
    try {
      CallFiles files = new CallFiles(newPath.get(), program.command());
      try {
        Child child =
            new Child(
                files.prepare(call.arguments(), contents), files, transcript, log, silenceLimit);
        return new Execution(this, child, files, settings, transcript, captures);
      } catch (IOException | RuntimeException e) {
        try (files) {
          throw e;
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
