package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The programs that the operator has named: one YAML file each, in the home folder. */
public final class Definitions {
  private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_-]{0,62}");
  private static final String ENDING = ".yaml";

  private final Path folder;

  /**
   * @param source {@code singer:COMMAND} or {@code airbyte:COMMAND}
   * @param schema the JSON Schema of its config, for a program that does not tell; else missing
   */
  public record Definition(String name, String source, JsonNode schema) {
    public static Definition of(String name, String source, Path workingFolder) {
      return new Definition(name, Program.anchor(source, workingFolder), MissingNode.getInstance());
    }
  }

  public Definitions(Path home) {
    this.folder = home.resolve("connectors");
  }

  public List<String> names() {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(file -> file.endsWith(ENDING))
          .map(file -> file.substring(0, file.length() - ENDING.length()))
          .filter(NAME.asMatchPredicate())
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Definition get(String name) {
    JsonNode written = read(existing(name));
    return new Definition(
        name, Program.anchor(written.path("source").asText(), folder), written.path("schema"));
  }

  /** Defining a name again changes its command, and keeps a schema that was written for it. */
  public void save(Definition definition) {
    if (!NAME.matcher(definition.name()).matches()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A connector's name is up to 63 small letters, digits, dashes and underscores.",
          "Give a name such as jira first, and then its source.");
    }
    Path file = folder.resolve(definition.name() + ENDING);
    ObjectNode written = Files.exists(file) ? read(file) : Documents.JSON.createObjectNode();
    try {
      Files.createDirectories(folder);
      new YAMLMapper().writeValue(file.toFile(), written.put("source", definition.source()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void remove(String name) {
    try {
      Files.delete(existing(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path existing(String name) {
    if (!names().contains(name)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "No connector of that name is defined.",
          names().isEmpty()
              ? "The operator defines one on the server's command line."
              : "Choose one of: " + String.join(", ", names()) + ".");
    }
    return folder.resolve(name + ENDING);
  }

  private static ObjectNode read(Path file) {
    JsonNode written;
    try {
      written = new YAMLMapper().readTree(file.toFile());
    } catch (IOException e) {
      // The parser's own message quotes the line, which may hold a password.
      written = MissingNode.getInstance();
    }
    if (written instanceof ObjectNode object && object.path("source").isTextual()) {
      return object;
    }
    throw new RowkeepException(
        ErrorCode.INVALID_SETTING,
        file + " is not YAML with a 'source' line.",
        "Write it as in: source: \"airbyte:docker run airbyte/source-faker\"");
  }
}
