package dev.rowkeep.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.spi.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the reference pages to the code, in both directions, and checks the links between pages.
 */
class ReferenceDocsTest {
  private static final Path ROOT = Path.of("..");

  @Test
  void everyCommandIsListedAndHasHelpWithAnExample(@TempDir Path folder) throws IOException {
    CliRunner cli = new CliRunner(folder);
    String help = cli.ok("--help").out();
    List<String> commands =
        matches("(?m)^  ([a-z-]+)  ", help.substring(help.indexOf("Connect and sync:")));
    assertThat(listedIn("commands.md", "[a-z-]+")).containsExactlyInAnyOrderElementsOf(commands);
    commands.forEach(
        command -> assertThat(cli.ok(command, "--help").out()).contains("\n  rowkeep " + command));
  }

  @Test
  void everySettingIsListed() throws IOException {
    Stream<String> settings =
        Stream.concat(
            Stream.of("ROWKEEP_JAVA_OPTS"), Stream.of(Option.values()).map(Option::variable));
    assertThat(listedIn("settings.md", "ROWKEEP_\\w+"))
        .containsExactlyInAnyOrderElementsOf(settings.toList());
  }

  @Test
  void everyErrorCodeIsListed() throws IOException {
    assertThat(listedIn("errors.md", "[a-z-]+"))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(ErrorCode.values()).map(ErrorCode::code).toList());
  }

  @Test
  void theArchitectureNamesExactlyTheModulesAndTheirPackages() throws IOException {
    assertThat(namedUnder("Modules"))
        .containsExactlyInAnyOrderElementsOf(
            matches("<module>(.*)</module>", Files.readString(ROOT.resolve("pom.xml"))));
    for (String module : List.of("engine", "connectors", "app")) {
      assertThat(namedUnder("Packages of `" + module + "`"))
          .as("the packages of %s in docs/architecture.md", module)
          .containsExactlyInAnyOrderElementsOf(
              namesIn(
                  ROOT.resolve(module + "/src/main/java/dev/rowkeep/" + module),
                  Files::isDirectory));
    }
  }

  @Test
  void theReadmeLeadsToEveryPage() throws IOException {
    assertThat(matches("]\\(docs/([^)#]+)", Files.readString(ROOT.resolve("README.md"))))
        .containsAll(namesIn(ROOT.resolve("docs"), Files::isRegularFile));
  }

  @Test
  void linksLeadToPagesAndHeadingsThatExist() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      for (Path page :
          Stream.concat(
                  Stream.of("README.md", "CONTRIBUTING.md", "SECURITY.md").map(ROOT::resolve),
                  docs.filter(Files::isRegularFile))
              .toList()) {
        for (String link : matches("]\\((?!https?:)([^)]+)\\)", Files.readString(page))) {
          String[] parts = link.split("#");
          Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
          assertThat(target).as("%s in %s", link, page).exists();
          if (parts.length > 1) {
            assertThat(matches("(?m)^#+ (.*)", Files.readString(target)))
                .map(
                    heading ->
                        heading
                            .toLowerCase(Locale.ROOT)
                            .replaceAll("[^\\w -]", "")
                            .replace(' ', '-'))
                .as("%s in %s", link, page)
                .contains(parts[1]);
          }
        }
      }
    }
  }

  /** The names in the first column of the table under a heading of architecture.md. */
  private static List<String> namedUnder(String heading) throws IOException {
    String page = Files.readString(ROOT.resolve("docs/architecture.md"));
    String section = matches("(?s)\n## " + heading + "\n(.*?)\n## ", page).get(0);
    return matches("`(\\w+)`", String.join("", matches("(?m)^\\|([^|]*)", section)));
  }

  private static List<String> namesIn(Path folder, Predicate<Path> isWanted) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(isWanted).map(entry -> entry.getFileName().toString()).toList();
    }
  }

  private static List<String> listedIn(String page, String name) throws IOException {
    return matches(
        "(?m)^\\| `(" + name + ")` \\|", Files.readString(ROOT.resolve("docs").resolve(page)));
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
