package dev.rowkeep.spi;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A complete file on disk, which the engine only reads.
 *
 * @param name what the origin calls it, as a hint of its format and for messages; no secret
 * @param contentType the reply's Content-Type header, if it was downloaded and had one
 * @param downloaded whether it came from an address and not from a path
 */
public record SpooledFile(
    Path path, String name, @Nullable String contentType, boolean downloaded) {}
