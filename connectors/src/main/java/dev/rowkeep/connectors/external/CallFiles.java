package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The folder that one start of a program runs in. Other users cannot enter it. */
final class CallFiles implements AutoCloseable {
  private static final String MOUNT = "/rowkeep";
  private static final boolean HAS_MODES =
      FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

  private final Path outer;
  private final Path inner;
  private final Command command;

  CallFiles(Path folder, Command command) throws IOException {
    this.outer = folder.toAbsolutePath();
    this.inner = outer.resolve("files");
    this.command = command;
    allow(Files.createDirectory(outer), "rwx------");
    // A container's user is not ours. It gets the inner folder, which the outer one shields.
    allow(Files.createDirectory(inner), command.isContainer() ? "rwxrwxrwx" : "rwx------");
  }

  Path workingFolder() {
    return inner;
  }

  /** Writes the files, and gives the whole command line. */
  List<String> prepare(List<String> arguments, Map<String, JsonNode> files) throws IOException {
    List<String> line =
        new ArrayList<>(
            command.isContainer()
                ? command.withRunOptions(
                    List.of(
                        "--rm", "--cidfile", idFile().toString(), "--volume", inner + ":" + MOUNT))
                : command.words());
    line.addAll(arguments);
    for (Map.Entry<String, JsonNode> file : files.entrySet()) {
      // Node.js connectors load these with require(), which goes by the ending.
      Path path = inner.resolve(file.getKey() + ".json");
      Files.write(path, Documents.JSON.writeValueAsBytes(file.getValue()));
      allow(path, command.isContainer() ? "rw-rw-rw-" : "rw-------");
      line.add("--" + file.getKey());
      line.add(command.isContainer() ? MOUNT + "/" + path.getFileName() : path.toString());
    }
    return line;
  }

  /** The config as the program left it: Singer taps write a rotated token back to their file. */
  JsonNode config() throws IOException {
    Path file = inner.resolve("config.json");
    return Documents.parse(
        Files.isRegularFile(file, java.nio.file.LinkOption.NOFOLLOW_LINKS)
            ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
            : "");
  }

  /** The command that stops the container, if one was started. */
  Optional<List<String>> containerRemoval() throws IOException {
    String id = Files.exists(idFile()) ? Files.readString(idFile()).strip() : "";
    return id.isEmpty() ? Optional.empty() : Optional.of(command.removal(id));
  }

  private Path idFile() {
    return outer.resolve("container");
  }

  private static void allow(Path path, String mode) throws IOException {
    if (HAS_MODES) {
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
    }
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> tree = Files.walk(outer)) {
      for (Path entry : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(entry);
      }
    }
  }
}
