package dev.rowkeep.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.spi.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Messages are read on pages and in alerts too, so a command belongs in a remedy. */
class ProseTest {
  private static final Pattern LITERAL =
      Pattern.compile(
          "(?s)//[^\n]*|/\\*.*?\\*/|'(?:\\\\.|[^'\\\\])++'|(\"\"\".*?\"\"\"|\"(?:\\\\.|[^\"\\\\]++)*+\")");

  /** A command, an option among words, or a placeholder that follows no SQL keyword. */
  private static final Pattern SYNTAX =
      Pattern.compile(
          "['` ]rowkeep [a-z]|[ ('`]--[a-z%]|\"--[a-z%][a-z-]* |[a-z,] (?:TABLE|NAME|COLUMN|STREAM|SOURCE)(?:[.,'\"]| [a-z-]+ )");

  @Test
  void noMessageBelowTheCommandLineHasItsSyntax() throws IOException {
    assertThat(find(LITERAL)).filteredOn(text -> SYNTAX.matcher(text).find()).isEmpty();
  }

  @Test
  void norHasTheDescriptionOfAService() throws IOException {
    try (Stream<Path> files =
        Files.list(Path.of("../connectors/src/main/resources/dev/rowkeep/connectors/api"))) {
      assertThat(files)
          .isNotEmpty()
          .allSatisfy(file -> assertThat(file).content().doesNotContainPattern(SYNTAX));
    }
  }

  @Test
  void theCheckKnowsSyntaxFromProseAndSql() {
    assertThat(
            List.of(
                "\"Run 'rowkeep sync'.\"",
                "\"Give --%s.\"",
                "\"--key is wrong\"",
                "\"Approve TABLE now or not\""))
        .allMatch(text -> SYNTAX.matcher(text).find());
    assertThat(List.of("\"--config\"", "\"DROP TABLE stage\"", "\"Rowkeep reads it.\""))
        .noneMatch(text -> SYNTAX.matcher(text).find());
  }

  @Test
  void remediesNameSettingsThatExist() throws IOException {
    assertThat(find(Pattern.compile("Remedy\\.set\\(\\s*\"([^\"]*)\"")))
        .isNotEmpty()
        .isSubsetOf(
            Sources.settingsOf(BuiltInConnectors.all()).stream().map(Setting::name).toList());
  }

  private static List<String> find(Pattern pattern) throws IOException {
    List<String> found = new ArrayList<>();
    for (String module : List.of("spi", "engine", "connectors", "spark")) {
      try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          pattern
              .matcher(Files.readString(file))
              .results()
              .flatMap(match -> Stream.ofNullable(match.group(1)))
              .forEach(found::add);
        }
      }
    }
    return found;
  }
}
