package dev.rowkeep.engine.manage.backup;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.render.OutputPlace;
import dev.rowkeep.engine.store.Migrations;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.encryption.KeyAgreement;
import dev.rowkeep.engine.store.encryption.Secrets;
import dev.rowkeep.engine.store.files.FileStorage;
import dev.rowkeep.engine.store.files.FolderStorage;
import dev.rowkeep.engine.store.files.KeptFiles;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes either store to one zip file, and fills either from it. The file has a manifest, a Parquet
 * file for each table, and the uploads and outputs.
 */
public final class Backups {
  private static final String MANIFEST = "rowkeep-backup.json";
  private static final String KEY = "secret.key";

  /** Since this format, migrations have left the rows of a backup as they were. */
  private static final int OLDEST_FORMAT = 7;

  /** Parquet is written a group of rows at a time, and a group has to fit in memory. */
  private static final int CELLS_PER_GROUP = 500_000;

  private final Store store;
  private final Settings settings;
  private final Spool spool;
  private final KeptFiles files;
  private final Clock clock;

  /** Whether a backup holds the key that opens its secrets. */
  public enum Key {
    LEFT_OUT,
    INCLUDED
  }

  /** {@code secrets} says what the reader must know about the key. */
  public record Report(Instant madeAt, long connections, long tables, long rows, String secrets) {
    public String phrase() {
      return "%s and %s with %s"
          .formatted(
              Words.count(connections, "connection"),
              Words.count(tables, "table"),
              Words.count(rows, "row"));
    }
  }

  /** {@code keyCheck} is a word encrypted with the key; null if there was no key yet. */
  private record Manifest(
      int format, Instant madeAt, @Nullable String keyCheck, StoreContents contents) {
    Report report(String secrets) {
      return new Report(
          madeAt, contents.connections(), contents.tables().size(), contents.rows(), secrets);
    }
  }

  public Backups(Store store, Settings settings, Spool spool, KeptFiles files, Clock clock) {
    this.files = files;
    this.store = store;
    this.settings = settings;
    this.spool = spool;
    this.clock = clock;
  }

  /** The store is read in one snapshot. The file appears only once it is whole. */
  public Report write(Path file, Key key) {
    if (Files.exists(file)
        || !Files.isDirectory(requireNonNull(file.toAbsolutePath().getParent()))) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          Files.exists(file)
              ? file + " exists already."
              : "The folder for %s does not exist.".formatted(file),
          "Name a new file in a folder that exists.");
    }
    new OutputPlace(store, files.outputs()).require();
    try (Spool.Scratch scratch = spool.scratch();
        WorkArea work = store.openWorkArea()) {
      Path folder = scratch.get();
      StoreContents contents = work.snapshot(sql -> export(work, sql, folder));
      String check = hasKey() ? new Secrets(settings).encrypt(MANIFEST) : null;
      Manifest manifest = new Manifest(Migrations.format(), clock.instant(), check, contents);
      Files.writeString(folder.resolve(MANIFEST), Json.write(manifest));
      if (check != null && key == Key.INCLUDED) {
        Files.writeString(
            folder.resolve(KEY), givenKey().isEmpty() ? Files.readString(keyFile()) : givenKey());
      }
      BackupZip.pack(folder, files, file);
      return manifest.report(
          check == null || !store.read(KeyAgreement::holdsSecrets)
              ? "No secret has been stored, so it needs no key."
              : key == Key.INCLUDED
                  ? "It holds the key to its secrets: whoever has the file can read them."
                  : "Its secrets are encrypted and the key is not in it. Keep a copy of %s elsewhere, or make a backup that includes the key."
                      .formatted(givenKey().isEmpty() ? keyFile() : Option.SECRET_KEY.variable()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Fills a store that has no connections, in one transaction. */
  public Report restore(Path file) {
    StoreContents.requireEmpty(store, "Restore into a new home folder or an empty database.");
    try (Spool.Scratch scratch = spool.scratch();
        WorkArea work = store.openWorkArea()) {
      Path folder = scratch.get();
      BackupZip.unpack(file, folder);
      Manifest manifest = manifest(file, folder);
      restoreFiles(folder);
      List<String> names = List.copyOf(manifest.contents().relations().keySet());
      manifest
          .contents()
          .load(
              work,
              name -> "read_parquet(%s)".formatted(Sql.path(part(folder, names.indexOf(name)))));
      String keyCheck = store.read(KeyAgreement::holdsSecrets) ? manifest.keyCheck() : null;
      if (keyCheck == null) {
        store.change(KeyAgreement::forget);
      } else {
        KeyAgreement.note(store, keyCheck);
      }
      new OutputPlace(store, files.outputs()).claim();
      return manifest.report(aboutSecrets(keyCheck));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static StoreContents export(WorkArea work, Sql sql, Path folder) {
    try {
      // An earlier try may have left tables that are gone by now.
      Folders.delete(folder);
      Files.createDirectory(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    StoreContents contents = StoreContents.of(sql);
    int number = 0;
    for (Map.Entry<String, List<Slot>> relation : contents.relations().entrySet()) {
      List<Slot> slots = relation.getValue();
      work.sql()
          .run(
              "COPY %s TO %s (FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE %d)"
                  .formatted(
                      work.borrow(
                          "SELECT %s FROM %s".formatted(Slot.names(slots), relation.getKey()),
                          slots),
                      Sql.text(part(folder, number++)),
                      Math.max(2048, CELLS_PER_GROUP / slots.size())));
    }
    return contents;
  }

  private static Path part(Path folder, int number) {
    return folder.resolve(number + ".parquet");
  }

  private static Manifest manifest(Path file, Path folder) throws IOException {
    if (!Files.exists(folder.resolve(MANIFEST))) {
      throw BackupZip.notABackup(file);
    }
    String text = Files.readString(folder.resolve(MANIFEST));
    int format = Json.read(text, JsonNode.class).path("format").asInt();
    if (format < OLDEST_FORMAT || format > Migrations.format()) {
      throw new RowkeepException(
          ErrorCode.BAD_FORMAT,
          "This backup has format %d, and this Rowkeep has format %d."
              .formatted(format, Migrations.format()),
          "Restore it with the Rowkeep that wrote it.");
    }
    return Json.read(text, Manifest.class);
  }

  /** A key that is there already is never replaced. */
  private void restoreFiles(Path folder) throws IOException {
    for (Map.Entry<String, FileStorage> kept : files.all().entrySet()) {
      KeptFiles.copy(new FolderStorage(folder.resolve(kept.getKey())), kept.getValue());
    }
    if (Files.exists(folder.resolve(KEY)) && !hasKey()) {
      Path draft = Files.createTempFile(folder, "key", null);
      Files.move(Files.write(draft, Files.readAllBytes(folder.resolve(KEY))), keyFile());
    }
  }

  private String aboutSecrets(@Nullable String keyCheck) {
    if (keyCheck == null) {
      return "It has no stored secrets.";
    }
    try {
      new Secrets(settings).decrypt(keyCheck);
      return "The key here opens its secrets.";
    } catch (RowkeepException e) {
      return "Its secrets cannot be opened yet, so sources that need one will fail. Put the original key at %s, or set %s to it."
          .formatted(keyFile(), Option.SECRET_KEY.variable());
    }
  }

  private boolean hasKey() {
    return Secrets.hasKey(settings);
  }

  private String givenKey() {
    return settings.text(Option.SECRET_KEY);
  }

  private Path keyFile() {
    return settings.home().resolve(KEY);
  }
}
