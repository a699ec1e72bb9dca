package dev.rowkeep.app.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.app.Specimen;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * A zip file with a {@link Specimen}'s home folder and database, and what commands printed of it.
 */
final class StoreFixture {
  static final Path FOLDER = Path.of("src/test/resources/stores");

  private static final String NOTES = "notes.json";
  private static final String DUMP = "store.sql";
  private static final List<String> READINGS =
      List.of(
          "status",
          "status stock",
          "usage",
          "view list",
          "template list",
          "renders cards",
          "renders slips",
          "alerts",
          "user list",
          "runs tap --log",
          "changes stock",
          "repair stock",
          "history shop A-1",
          "feed shop",
          "rows shop --as-of 1");
  private static final List<String> OF_EACH_TABLE =
      List.of(
          "rows %s --state all --meta", "rows %s --as-text", "columns %s", "runs %s", "policy %s");
  private static final List<String> QUERIES =
      List.of(
          "views.shop__data ORDER BY 1",
          "views.cheap ORDER BY 1",
          "history.shop__data ORDER BY _rk_id, _rk_run",
          "raw.shop__data ORDER BY _rk_id");

  /** A command, and the JSON that it printed. */
  record Reading(List<String> command, JsonNode printed) {}

  record Notes(Specimen.Credentials credentials, List<Reading> readings) {}

  private StoreFixture() {}

  static Path of(int format, String store) {
    return FOLDER.resolve("format-%d-%s.zip".formatted(format, store));
  }

  static boolean isPostgres(Path zip) {
    return zip.toString().endsWith("postgres.zip");
  }

  static void write(Path zip, Path folder) throws IOException {
    Map<String, byte[]> entries = new TreeMap<>();
    try (Specimen specimen = new Specimen(Files.createDirectories(folder))) {
      TestDatabase database = isPostgres(zip) ? newDatabase(specimen) : null;
      Specimen.Credentials credentials =
          specimen.fill(
              () -> {
                if (database != null) {
                  entries.put(DUMP, bytes(PostgresServer.shared().dump(database)));
                }
              });
      try (Stream<Path> files = Files.walk(specimen.cli.home())) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          entries.put(folder.relativize(file).toString(), Files.readAllBytes(file));
        }
      }
      List<Reading> readings =
          commands().map(command -> new Reading(command, print(specimen.cli, command))).toList();
      entries.put(NOTES, bytes(Json.write(new Notes(credentials, readings))));
    }
    Files.createDirectories(FOLDER);
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey()));
        out.write(entry.getValue());
      }
    }
  }

  /** Puts it where a new specimen's commands find it, and leaves it unopened. */
  static Notes unpack(Path zip, Specimen specimen) throws IOException {
    Path folder = specimen.cli.home().getParent();
    try (ZipFile in = new ZipFile(zip.toFile())) {
      for (ZipEntry entry : in.stream().toList()) {
        Path file = folder.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(in.getInputStream(entry), file);
      }
    }
    if (isPostgres(zip)) {
      newDatabase(specimen).run(Files.readString(folder.resolve(DUMP)));
    }
    return Json.read(Files.readString(folder.resolve(NOTES)), Notes.class);
  }

  static JsonNode print(CliRunner cli, List<String> command) {
    String text =
        cli.ok(command.toArray(String[]::new)).out().replace(cli.home().toString(), "HOME");
    return command.contains("--json") ? Json.read(text, JsonNode.class) : new TextNode(text);
  }

  private static Stream<List<String>> commands() {
    Stream<String> ofTables =
        Stream.of("shop", "stock", "notes", "tap", "sent", "till", "totals")
            .flatMap(table -> OF_EACH_TABLE.stream().map(command -> command.replace("%s", table)));
    return Stream.of(
            Stream.concat(READINGS.stream(), ofTables)
                .map(line -> List.of((line + " --json").split(" "))),
            QUERIES.stream().map(from -> List.of("sql", "SELECT * FROM " + from, "--json")),
            Stream.of(List.of("config", "export")))
        .flatMap(some -> some);
  }

  private static TestDatabase newDatabase(Specimen specimen) {
    TestDatabase database = PostgresServer.shared().newDatabase();
    specimen.cli.environment().put("ROWKEEP_STORE", database.address());
    return database;
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
