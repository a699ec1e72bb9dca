package dev.rowkeep.engine.sync.shortcut;

import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.read.FileSet;
import dev.rowkeep.engine.read.StagedFile.Listing;
import dev.rowkeep.engine.read.staging.Fingerprint;
import dev.rowkeep.spi.ListedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Copies of the remote files that a table holds, for when all must be parsed again. Each is named
 * by its version and its bytes, so that a damaged one is passed over.
 */
final class FileCopies {
  private final Path folder;
  private final FileSet files;
  private final Map<String, Path> byStamp = new HashMap<>();

  FileCopies(Path folder, FileSet files) {
    this.folder = folder;
    this.files = files;
    for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
      byStamp.put(name.substring(0, name.indexOf('-') + 1), folder.resolve(name));
    }
  }

  Optional<Path> find(Listing file) {
    return Optional.ofNullable(byStamp.get(prefix(file)))
        .filter(copy -> Files.isReadable(copy) && copy.equals(pathFor(file, copy)));
  }

  /** Keeps what was fetched, and drops what is no longer listed. */
  void update() throws IOException {
    for (ListedFile file : files.listed()) {
      Listing listing = Listing.of(file);
      Path earlier = byStamp.remove(prefix(listing));
      Optional<Path> fetched = files.copyOf(file).filter(copy -> !copy.equals(earlier));
      if (file.isRemote() && fetched.isPresent()) {
        Optional.ofNullable(earlier).ifPresent(Folders::delete);
        Folders.createPrivate(folder);
        Files.createLink(pathFor(listing, fetched.get()), fetched.get());
      }
    }
    byStamp.values().forEach(Folders::delete);
  }

  private String prefix(Listing file) {
    return files.stamp(file) + "-";
  }

  private Path pathFor(Listing file, Path bytes) {
    return folder.resolve(prefix(file) + new Fingerprint().add(bytes).hex());
  }
}
