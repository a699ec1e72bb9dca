package dev.rowkeep.spi;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A complete file on disk, which the engine only reads.
 *
 * @param name what the origin calls it, as a hint of its format and for messages; no secret
 * @param contentType the reply's Content-Type header, if it was downloaded and had one
 * @param downloaded whether it came from an address and not from a path
 * @param sheet the sheet of a workbook to read; null for the one that has the stream's name
 */
public record SpooledFile(
    Path path,
    String name,
    @Nullable String contentType,
    boolean downloaded,
    @Nullable String sheet) {
  public SpooledFile(Path path, String name, @Nullable String contentType, boolean downloaded) {
    this(path, name, contentType, downloaded, null);
  }

  public SpooledFile withSheet(String chosen) {
    return new SpooledFile(path, name, contentType, downloaded, chosen);
  }
}
