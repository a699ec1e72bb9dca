package dev.rowkeep.spi;

import java.time.Instant;
import java.util.Comparator;
import java.util.function.Supplier;

/**
 * One of several files that make a table, which is fetched only if it is needed.
 *
 * @param name its path below the folder, with {@code /} between the names
 * @param version differs whenever the file may, such as its size, time and ETag
 * @param isRemote whether fetching it again costs more than keeping a copy
 * @param fetch gives a copy that lasts for the run, or throws if it is no longer this version
 */
public record ListedFile(
    String name, Instant modified, String version, boolean isRemote, Supplier<SpooledFile> fetch) {
  public static final Comparator<ListedFile> OLDEST_FIRST =
      Comparator.comparing(ListedFile::modified).thenComparing(ListedFile::name);

  /** What another machine finds it by: its time, a space and its name. */
  public String part() {
    return modified + " " + name;
  }
}
