package dev.rowkeep.engine.sync.shortcut;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.StagedFile;
import dev.rowkeep.engine.read.StagedFile.Listing;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/**
 * The files of a table's last read, with the positions of the rows that each gave. It holds no
 * cell. It is only a cache: one that is missing, damaged or from another read is passed over.
 *
 * @param positions those of all files' lines, one file after another
 */
@SuppressWarnings("ArrayRecordComponent")
record KnownFiles(Index index, long[] positions) {
  private static final int CHUNK = 1 << 13;

  /**
   * @param token that of the read
   * @param outlines each different way in which a file was read
   * @param isTangled whether more than the files' ages decides between their rows
   */
  record Index(long token, List<Entry> files, List<Staged> outlines, boolean isTangled) {}

  /**
   * @param lines how many of the positions are its own
   * @param duplicates its lines that repeat a key within it
   * @param isSuperseded whether a newer file has any of its keys
   */
  record Entry(
      String name,
      Instant modified,
      Listing listedAs,
      int openCells,
      int outline,
      int lines,
      long duplicates,
      boolean isSuperseded) {}

  StagedFile withoutRows(Entry file) {
    return new StagedFile(
        file.name(),
        file.modified(),
        file.listedAs(),
        0,
        file.openCells(),
        index.outlines().get(file.outline()));
  }

  static Optional<KnownFiles> load(Path file, long token) {
    try {
      ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
      int end = bytes.limit() - Long.BYTES;
      CRC32C checksum = new CRC32C();
      checksum.update(bytes.array(), 0, Math.max(0, end));
      if (end <= 0 || bytes.getLong(end) != checksum.getValue()) {
        return Optional.empty();
      }
      byte[] json = new byte[bytes.getInt()];
      bytes.get(json);
      long[] positions = new long[(end - bytes.position()) / Long.BYTES];
      bytes.asLongBuffer().get(positions);
      return Optional.of(Json.read(new String(json, StandardCharsets.UTF_8), Index.class))
          .filter(index -> index.token() == token)
          .map(index -> new KnownFiles(index, positions));
    } catch (IOException | UncheckedIOException unusable) {
      return Optional.empty();
    }
  }

  void save(Path file) throws IOException {
    byte[] json = Json.write(index).getBytes(StandardCharsets.UTF_8);
    CRC32C checksum = new CRC32C();
    // Deleted first: emptying a file makes some file systems write it out at once.
    Files.deleteIfExists(file);
    try (DataOutputStream out =
        new DataOutputStream(
            new CheckedOutputStream(
                new BufferedOutputStream(Files.newOutputStream(file)), checksum))) {
      out.writeInt(json.length);
      out.write(json);
      ByteBuffer chunk = ByteBuffer.allocate(CHUNK * Long.BYTES);
      for (int done = 0; done < positions.length; done += CHUNK) {
        int count = Math.min(CHUNK, positions.length - done);
        chunk.asLongBuffer().put(positions, done, count);
        out.write(chunk.array(), 0, count * Long.BYTES);
      }
      out.writeLong(checksum.getValue());
    }
  }
}
