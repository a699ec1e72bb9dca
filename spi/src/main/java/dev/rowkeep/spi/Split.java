package dev.rowkeep.spi;

import java.util.List;

/**
 * One read, cut into parts that other processes can read at the same time.
 *
 * @param parts for {@link Source#readPart}; only their connector understands them. Together they
 *     hold each row once, in their order. There is at least one.
 * @param result what to save once all have been read
 */
public record Split(List<String> parts, ReadResult result) {
  /** For a read that lists files: the engine makes a {@link ListedFile#part} of each. */
  public static final Split BY_FILE = new Split(List.of(), ReadResult.DONE);
}
