package dev.rowkeep.spark;

import dev.rowkeep.engine.base.settings.Settings;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;

/** The operator's spark.properties, in the home folder. */
final class OwnProperties {
  private OwnProperties() {}

  /** The entries whose names start so. */
  static Map<String, String> startingWith(String prefix, Settings settings) {
    Path file = settings.home().resolve("spark.properties");
    Properties all = new Properties();
    if (Files.exists(file)) {
      try (Reader text = Files.newBufferedReader(file)) {
        all.load(text);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return all.stringPropertyNames().stream()
        .filter(name -> name.startsWith(prefix))
        .collect(Collectors.toMap(name -> name, name -> all.getProperty(name).strip()));
  }
}
