package dev.rowkeep.engine.store.embedded;

import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;

/**
 * DuckDB leaves deleted cells in its file, so this copies what is live into a new file, which then
 * takes the old one's place. A crash leaves one or the other whole, and a note that it is due.
 */
final class FileScrubber {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final DuckDb database;
  private final Path store;
  private final Path note;

  FileScrubber(DuckDb database, Path store) {
    this.database = database;
    this.store = store;
    this.note = Path.of(store + ".scrub");
  }

  synchronized void after(Runnable deletion) {
    try {
      Files.writeString(note, "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    deletion.run();
    try {
      scrub();
    } catch (RuntimeException e) {
      throw Store.notScrubbed(e);
    }
  }

  /** Does what an earlier process left undone. */
  void catchUp() {
    try {
      if (Files.exists(note)) {
        scrub();
      }
    } catch (RowkeepException | UncheckedIOException stillDue) {
      // A disk too full for the copy must not keep the store from opening. The note stays.
    }
  }

  private void scrub() {
    if (!database.reopenAround(PATIENCE, this::copy, this::swap)) {
      throw new RowkeepException(
          ErrorCode.STORE, "A sync or a download is keeping the store busy.", "Let it end.");
    }
    Folders.delete(note);
  }

  private void copy(Sql sql) {
    discardCopy();
    sql.run("CHECKPOINT");
    String own = sql.first("SELECT current_database()", row -> row.getString(1)).orElseThrow();
    try {
      sql.run("ATTACH %s AS scrubbed".formatted(Sql.text(beside(".new"))));
      sql.run("COPY FROM DATABASE %s TO scrubbed".formatted(Sql.name(own)));
      sql.run("CHECKPOINT scrubbed");
      sql.run("DETACH scrubbed");
    } catch (RuntimeException e) {
      discardCopy();
      throw e;
    }
  }

  private void swap() {
    try {
      Path file = beside("");
      Path copy = beside(".new");
      if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(copy, Files.getPosixFilePermissions(file));
      }
      Files.move(copy, file, StandardCopyOption.ATOMIC_MOVE);
      forceToDisk(file.resolveSibling("."));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Or a power cut could bring the old file back beside the new one's log. */
  private static void forceToDisk(Path folder) {
    try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
      channel.force(true);
    } catch (IOException windowsOpensNoFolders) {
      // There the move itself is written through.
    }
  }

  private void discardCopy() {
    Folders.delete(beside(".new"));
    Folders.delete(beside(".new.wal"));
  }

  /** The store may be a link to another disk. */
  private Path beside(String suffix) {
    try {
      return Path.of(store.toRealPath() + suffix);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
