package dev.rowkeep.engine.store.files;

import dev.rowkeep.engine.store.Store;
import dev.rowkeep.spi.render.Output;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.NoSuchFileException;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;

/** Files in the store itself, a megabyte to a row, where every process finds them. */
public record StoreStorage(Store store) implements FileStorage {
  private static final int PART_BYTES = 1 << 20;

  /** Each part commits by itself, so that a slow sender keeps no other writer waiting. */
  @Override
  public void write(String name, Output.Content content) throws IOException {
    delete(List.of(name));
    Parts parts = new Parts(name);
    content.writeTo(parts);
    parts.save(true);
  }

  @Override
  public InputStream open(String name, long offset) throws IOException {
    long parts = size(name) / PART_BYTES + 1;
    List<LateStream> each =
        LongStream.range(0, parts)
            .mapToObj(part -> new LateStream(from -> new ByteArrayInputStream(part(name, part))))
            .toList();
    InputStream whole = new SequenceInputStream(Collections.enumeration(each));
    whole.skipNBytes(offset);
    return whole;
  }

  /** A file exists once its last part does, which is never a full one. */
  @Override
  public long size(String name) throws IOException {
    return store
        .read(
            sql ->
                sql.first(
                    "SELECT part * %d + octet_length(bytes) FROM rowkeep.file_parts WHERE name = ? AND is_last"
                        .formatted(PART_BYTES),
                    row -> row.getLong(1),
                    name))
        .orElseThrow(() -> new NoSuchFileException(name));
  }

  @Override
  public List<Entry> list() {
    return store.read(
        sql ->
            sql.list(
                "SELECT name, max(saved_at) FROM rowkeep.file_parts GROUP BY name",
                row ->
                    new Entry(
                        row.getString(1), row.getObject(2, OffsetDateTime.class).toInstant())));
  }

  @Override
  public void delete(List<String> names) {
    for (String name : names) {
      store.change(sql -> sql.run("DELETE FROM rowkeep.file_parts WHERE name = ?", name));
    }
  }

  @Override
  public void deleteFolder(String name) {
    store.change(
        sql -> sql.run("DELETE FROM rowkeep.file_parts WHERE starts_with(name, ?)", name + "/"));
  }

  @Override
  public String locate(String name) {
    return "rowkeep.file_parts/" + name;
  }

  private byte[] part(String name, long part) throws NoSuchFileException {
    return store
        .read(
            sql ->
                sql.first(
                    "SELECT bytes FROM rowkeep.file_parts WHERE name = ? AND part = ?",
                    row -> row.getBytes(1),
                    name,
                    part))
        .orElseThrow(() -> new NoSuchFileException(name));
  }

  private final class Parts extends OutputStream {
    private final String name;
    private final ByteArrayOutputStream waiting = new ByteArrayOutputStream();
    private long saved;

    Parts(String name) {
      this.name = name;
    }

    @Override
    public void write(int one) {
      write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      for (int done = 0; done < length; ) {
        int count = Math.min(length - done, PART_BYTES - waiting.size());
        waiting.write(bytes, offset + done, count);
        done += count;
        if (waiting.size() == PART_BYTES) {
          save(false);
        }
      }
    }

    void save(boolean isLast) {
      store.change(
          sql ->
              sql.run(
                  "INSERT INTO rowkeep.file_parts (name, part, is_last, saved_at, bytes) VALUES (?, ?, ?, now(), ?)",
                  name,
                  saved,
                  isLast,
                  waiting.toByteArray()));
      saved++;
      waiting.reset();
    }
  }
}
