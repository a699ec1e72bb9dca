package dev.rowkeep.engine.base.settings;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.rowkeep.spi.Durations;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The operator's settings: a flag wins over the environment, which wins over rowkeep.yaml. */
public final class Settings {
  private static final Pattern SIZE = Pattern.compile("(\\d{1,9})\\s*(|B|KB|MB|GB)");

  private final Map<Option, String> values;
  private final Path home;

  private Settings(Map<Option, String> values, Path home) {
    this.values = values;
    this.home = home;
  }

  public static Settings load(Map<Option, String> flags, Map<String, String> environment) {
    Map<Option, String> values = new HashMap<>(flags);
    for (Option option : Option.values()) {
      String value = environment.get(option.variable());
      if (value != null && !value.isBlank()) {
        values.putIfAbsent(option, value);
      }
    }
    String defaultHome = Path.of(System.getProperty("user.home"), ".rowkeep").toString();
    Path home = Path.of(values.getOrDefault(Option.HOME, defaultHome)).toAbsolutePath();
    readFile(home.resolve("rowkeep.yaml")).forEach(values::putIfAbsent);
    return new Settings(values, home);
  }

  private static Map<Option, String> readFile(Path file) {
    Map<Option, String> values = new HashMap<>();
    if (!Files.exists(file)) {
      return values;
    }
    JsonNode root;
    try {
      root = new YAMLMapper().readTree(file.toFile());
    } catch (IOException e) {
      // The parser's own message quotes the line, which may hold a password.
      throw new RowkeepException(
          ErrorCode.INVALID_SETTING,
          file + " cannot be read as YAML.",
          "Write one setting a line, like 'max-columns: 2000'.");
    }
    for (Map.Entry<String, JsonNode> entry : root.properties()) {
      List<String> items = new ArrayList<>();
      entry.getValue().forEach(item -> items.add(item.asText()));
      values.put(
          Slugs.parse(Option.class, entry.getKey(), "setting in " + file),
          entry.getValue().isArray() ? String.join(",", items) : entry.getValue().asText());
    }
    return values;
  }

  public Settings with(Option option, String value) {
    Map<Option, String> changed = new HashMap<>(values);
    changed.put(option, value);
    return new Settings(changed, home);
  }

  /** Some of these settings, as an environment that another process can load them from. */
  public Map<String, String> asVariables(List<Option> options) {
    return options.stream()
        .collect(
            Collectors.toMap(
                Option::variable,
                option -> option == Option.HOME ? home.toString() : text(option)));
  }

  public Path home() {
    return home;
  }

  /** The option's text; empty when it is unset and has no default. */
  /** Where people reach the server, with no slash at its end. */
  public String siteAddress() {
    String given = text(Option.PUBLIC_URL).replaceFirst("/$", "");
    return given.isEmpty() ? "http://localhost:" + text(Option.PORT) : given;
  }

  public String text(Option option) {
    return values.getOrDefault(option, option.fallback()).strip();
  }

  /** The items of a comma-separated option. */
  public List<String> list(Option option) {
    return Stream.of(text(option).split(","))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  public boolean isOn(Option option) {
    return switch (text(option).toLowerCase(Locale.ROOT)) {
      case "on", "true" -> true;
      case "off", "false" -> false;
      default -> throw invalid(option, "on or off");
    };
  }

  public int count(Option option) {
    if (!text(option).matches("\\d{1,9}")) {
      throw invalid(option, "a whole number");
    }
    return Integer.parseInt(text(option));
  }

  public long bytes(Option option) {
    Matcher size = SIZE.matcher(text(option).toUpperCase(Locale.ROOT));
    if (!size.matches()) {
      throw invalid(option, "a size such as 500MB");
    }
    int power = List.of("KB", "MB", "GB").indexOf(size.group(2)) + 1;
    return Long.parseLong(size.group(1)) << (10 * power);
  }

  public Duration duration(Option option) {
    return Durations.parse(text(option)).orElseThrow(() -> invalid(option, "a time such as 30s"));
  }

  public RowkeepException invalid(Option option, String expected) {
    return new RowkeepException(
        ErrorCode.INVALID_SETTING,
        "%s is '%s'.".formatted(option.variable(), text(option)),
        "Set it to %s.".formatted(expected));
  }
}
