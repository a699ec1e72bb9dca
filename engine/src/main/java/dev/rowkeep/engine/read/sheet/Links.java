package dev.rowkeep.engine.read.sheet;

import dev.rowkeep.engine.read.staging.Fingerprint;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.RowSpool;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Progress;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The addresses behind a sheet's cells. They get a column beside the labels that hide them. */
final class Links implements AutoCloseable {
  private final RowSpool spool;
  private final BitSet linkedColumns = new BitSet();
  private final BitSet imageColumns = new BitSet();

  Links(ReadContext reading) {
    this.spool = new RowSpool(reading, Progress.NONE);
  }

  /** The place counts the sheet's spooled rows from 0. */
  void add(long place, int column, String address) {
    linkedColumns.set(column);
    spool.write(new String[] {Long.toString(place), Integer.toString(column), address});
  }

  /** Notes a cell whose text is a picture's address. */
  void addImage(int column) {
    imageColumns.set(column);
  }

  void addTo(Fingerprint fingerprint) {
    fingerprint.add(imageColumns.toString());
    spool.finish().forEach(segment -> fingerprint.add(segment.path()));
  }

  /**
   * Types and adds columns in a table that has the sheet's rows, and gives its fields.
   *
   * @param used the sheet's column that each of the table's is
   */
  List<Field> applyTo(TextTable table, List<Field> header, List<Integer> used) {
    List<Field> fields = new ArrayList<>(header);
    for (int column : placesOf(imageColumns, used)) {
      typeIfAddresses(table, fields, column, ColumnType.IMAGE);
    }
    if (linkedColumns.isEmpty()) {
      return fields;
    }
    TextTable links = table.another("rowkeep_links");
    links.load(spool.finish(), 3);
    for (int column : placesOf(linkedColumns, used)) {
      String linked =
          "(SELECT c0::BIGINT AS place, max(c2) AS address FROM rowkeep_links WHERE c1 = '%d' GROUP BY 1)"
              .formatted(used.get(column));
      // Typing an address makes a link to it, which says nothing new.
      String hidesAddress =
          ("EXISTS (FROM %s WHERE place = %s.rowid AND rtrim(coalesce(c%d, ''), '/') NOT IN"
                  + " (rtrim(address, '/'), regexp_replace(address, '^(https?://|mailto:)|/$', '', 'g')))")
              .formatted(linked, table.name(), column);
      if (table.has(hidesAddress)) {
        table.addColumn(linked);
        fields.add(
            new Field((header.get(column).name().strip() + " link").strip(), ColumnType.LINK));
      } else {
        typeIfAddresses(table, fields, column, ColumnType.LINK);
      }
    }
    links.discard();
    return fields;
  }

  private static int[] placesOf(BitSet columns, List<Integer> used) {
    return IntStream.range(0, used.size()).filter(place -> columns.get(used.get(place))).toArray();
  }

  private static void typeIfAddresses(
      TextTable table, List<Field> fields, int column, ColumnType type) {
    String isAddress = "regexp_matches(c" + column + ", '^https?://')";
    if (fields.get(column).type() == null
        && table.has(isAddress)
        && !table.has("NOT " + isAddress)) {
      fields.set(column, new Field(fields.get(column).name(), type));
    }
  }

  @Override
  public void close() {
    spool.close();
  }
}
