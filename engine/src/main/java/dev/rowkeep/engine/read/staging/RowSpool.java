package dev.rowkeep.engine.read.staging;

import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows to disk for DuckDB to load. A row wider than those before starts a new segment. */
public final class RowSpool implements RowWriter {
  private static final int ROWS_PER_REPORT = 4096;

  private final ReadContext reading;
  private final Progress progress;
  private final List<Segment> segments = new ArrayList<>();
  private final byte[] buffer = new byte[1 << 16];
  private OutputStream out = OutputStream.nullOutputStream();
  private int used;
  private int width;
  private long rows;

  public RowSpool(ReadContext reading, Progress progress) {
    this.reading = reading;
    this.progress = progress;
  }

  @Override
  public void write(@Nullable String[] cells) {
    write(cells, cells.length);
  }

  /** Writes the first {@code count} cells as a row; the rest of the row is NULL. */
  public void write(@Nullable String[] cells, int count) {
    try {
      if (count > width || width == 0) {
        widen(Math.max(1, count));
      }
      for (int i = 0; i < width; i++) {
        String cell = i < count ? cells[i] : null;
        if (cell != null) {
          putCell(cell);
        }
        put(i + 1 < width ? ',' : '\n');
      }
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
    if (++rows % ROWS_PER_REPORT == 0) {
      progress.rows(ROWS_PER_REPORT);
    }
  }

  private void widen(int count) throws IOException {
    flush();
    out.close();
    width = count;
    Segment segment = new Segment(reading.newSpoolFile().get(), width);
    segments.add(segment);
    out = segment.create();
  }

  private void putCell(String cell) throws IOException {
    byte[] bytes = cell.getBytes(StandardCharsets.UTF_8);
    if (bytes.length > reading.limits().cellBytes()) {
      throw reading.limits().cellTooLarge("in row " + (rows + 1));
    }
    if (cell.indexOf('"') >= 0) {
      bytes = cell.replace("\"", "\"\"").getBytes(StandardCharsets.UTF_8);
    }
    put('"');
    if (bytes.length > buffer.length - used) {
      flush();
      out.write(bytes);
    } else {
      System.arraycopy(bytes, 0, buffer, used, bytes.length);
      used += bytes.length;
    }
    put('"');
  }

  private void put(char ascii) throws IOException {
    if (used == buffer.length) {
      flush();
    }
    buffer[used++] = (byte) ascii;
  }

  private void flush() throws IOException {
    out.write(buffer, 0, used);
    used = 0;
  }

  public long rows() {
    return rows;
  }

  public int width() {
    return width;
  }

  /** Ends the writing and gives the files, in order. */
  public List<Segment> finish() {
    close();
    return segments;
  }

  @Override
  public void close() {
    try (OutputStream last = out) {
      last.write(buffer, 0, used);
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    } finally {
      used = 0;
      out = OutputStream.nullOutputStream();
    }
  }
}
