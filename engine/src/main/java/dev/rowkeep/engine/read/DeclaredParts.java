package dev.rowkeep.engine.read;

import dev.rowkeep.engine.read.staging.Fingerprint;
import dev.rowkeep.engine.read.staging.Loaded;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.RowSpool;
import dev.rowkeep.engine.read.staging.Segment;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowWriter;
import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The rows of a source that declares its columns, spooled in parts that may be written at once. */
final class DeclaredParts {
  private final List<Field> fields;
  private final ReadContext reading;
  private final List<Supplier<List<Segment>>> parts = new ArrayList<>();

  DeclaredParts(List<Field> fields, ReadContext reading) {
    reading.limits().checkColumns(fields.size());
    this.fields = List.copyOf(fields);
    this.reading = reading;
  }

  synchronized RowWriter openRows() {
    // A source that sends rows reports its own progress.
    RowSpool spool = new RowSpool(reading, Progress.NONE);
    parts.add(spool::finish);
    return spool;
  }

  synchronized OutputStream openCsv() {
    Segment segment = new Segment(reading.newSpoolFile().get(), fields.size());
    parts.add(() -> List.of(segment));
    return new BufferedOutputStream(segment.create(), 1 << 16);
  }

  private synchronized List<Segment> segments() {
    List<Segment> segments = new ArrayList<>();
    parts.forEach(part -> segments.addAll(part.get()));
    return segments;
  }

  void addTo(Fingerprint fingerprint) {
    fingerprint.add(fields);
    segments().forEach(segment -> fingerprint.add(segment.path()));
  }

  Loaded load(TextTable table) {
    return new Loaded(fields, table.load(segments(), fields.size()), "declared columns", List.of());
  }
}
