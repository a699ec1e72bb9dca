package dev.rowkeep.engine.read.json;

import dev.rowkeep.engine.read.staging.Fingerprint;
import dev.rowkeep.engine.read.staging.Loaded;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.spi.Progress;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The pages of records that a source hands over. Each is parsed once: as it comes, or, when the
 * read may turn out to be the same as the last, only if its rows are asked for.
 */
public final class JsonPages implements AutoCloseable {
  private final JsonRecords records;
  private final Progress progress;
  private final Fingerprint seen = new Fingerprint();
  private final @Nullable Path unparsed;
  private final OutputStream out;
  private long bytes;

  public JsonPages(ReadContext reading, Set<String> wholePaths, boolean parseLater) {
    this.records = new JsonRecords(reading, wholePaths);
    this.progress = reading.progress();
    this.unparsed = parseLater ? reading.newSpoolFile().get() : null;
    new TreeSet<>(wholePaths).forEach(seen::add);
    try {
      this.out =
          unparsed == null ? OutputStream.nullOutputStream() : Files.newOutputStream(unparsed);
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
  }

  public void add(byte[] array) {
    seen.add(array);
    if (unparsed == null) {
      records.addArrays(json -> json.createParser(array));
      return;
    }
    try {
      out.write(array);
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
    bytes += array.length;
    progress.bytes(bytes, -1);
  }

  public void addTo(Fingerprint fingerprint) {
    fingerprint.add(seen.hex());
  }

  public Loaded load(TextTable table) {
    Path file = unparsed;
    if (file != null) {
      records.addArrays(json -> json.createParser(file.toFile()));
    }
    return records.load(table);
  }

  @Override
  public void close() {
    try (records) {
      out.close();
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
  }
}
