package dev.rowkeep.app.external;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.spi.Connector;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** Builds the plugin of docs/connectors.md, and runs that page's commands for it. */
class ConnectorsDocTest extends ProgramTest {
  @Test
  void theExamplePluginSyncs() throws IOException {
    String doc = Files.readString(Path.of("../docs/connectors.md"));
    Path jar = build(block(doc, "java"));

    Matcher commands = Pattern.compile("(?m)^rowkeep (.* squares\\b.*)").matcher(doc);
    List<String> printed =
        commands.results().map(line -> cli.ok(line.group(1).split(" ")).out()).toList();

    assertThat(printed).hasSize(2);
    assertThat(printed.get(1)).isEqualToIgnoringNewLines("n,square1,12,43,9");

    Files.copy(jar, jar.resolveSibling("twin.jar"));
    assertThat(cli.run("status").err()).contains("twin.jar", "the kind 'squares'");
    Files.writeString(jar.resolveSibling("twin.jar"), "not a jar");
    assertThat(cli.run("status").err()).contains("twin.jar", "META-INF/services");
  }

  private static String block(String doc, String language) {
    return doc.split("```" + language + "\n", 2)[1].split("```", 2)[0];
  }

  private Path build(String source) throws IOException {
    Path file = Files.writeString(folder.resolve("Squares.java"), source);
    String spi = Connector.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    Path classes = Files.createDirectory(folder.resolve("classes"));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-cp", spi, "-d", classes.toString(), file.toString()))
        .isZero();
    Path jar = Files.createDirectories(cli.home().resolve("plugins")).resolve("squares.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        Stream<Path> compiled = Files.list(classes)) {
      out.putNextEntry(new JarEntry("META-INF/services/dev.rowkeep.spi.Connector"));
      out.write("Squares".getBytes(StandardCharsets.UTF_8));
      for (Path each : compiled.toList()) {
        out.putNextEntry(new JarEntry(each.getFileName().toString()));
        Files.copy(each, out);
      }
    }
    return jar;
  }
}
