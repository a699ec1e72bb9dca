package dev.rowkeep.spi;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Somewhere that holds files, such as this machine, an SFTP server or a bucket. It only looks and
 * copies, on one thread at a time. Paths have {@code /} between their names, and no wildcards.
 */
public interface FilePlace extends AutoCloseable {
  /**
   * A file or a folder. One that has not changed is equal in a listing and in {@link #find}.
   *
   * @param path what {@link #find} takes for it
   * @param tag anything else that shows a change, such as an ETag; empty if there is none
   */
  record Entry(String path, boolean isFolder, long size, Instant modified, String tag) {
    public static Entry file(String path, long size, Instant modified, String tag) {
      return new Entry(path, false, size, modified, tag);
    }

    public static Entry folder(String path) {
      return new Entry(path, true, 0, Instant.EPOCH, "");
    }
  }

  /** What is at this path now, through any links; empty if nothing is. */
  Optional<Entry> find(String path);

  /**
   * Every file in a folder and in the folders below it, in any order. A listing that is not whole
   * throws, as does a folder that is not there; a bucket's empty prefix merely has no files.
   *
   * @param folder ends with {@code /}, or is empty for the top; each entry's path starts with it
   * @param isWanted is given a path below {@code folder}, which for a folder ends with {@code /}.
   *     What it refuses need not be looked at.
   */
  List<Entry> list(String folder, Predicate<String> isWanted);

  /** Copies a file to a new path, or throws. The caller then checks that it has not changed. */
  void fetch(Entry file, Path target);

  /** A path as messages show it, without any secret. */
  String describe(String path);

  /** How long a file must stay the same to count as written; zero where files appear whole. */
  Duration quietTime();

  /** Where this machine can open the file without fetching it. */
  default Optional<Path> onThisMachine(String path) {
    return Optional.empty();
  }

  @Override
  default void close() {}
}
