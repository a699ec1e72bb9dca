package dev.rowkeep.connectors.database;

import com.github.shyiko.mysql.binlog.event.EventData;
import com.github.shyiko.mysql.binlog.event.EventType;
import com.github.shyiko.mysql.binlog.event.TableMapEventData;
import com.github.shyiko.mysql.binlog.event.deserialization.AbstractRowsEventDataDeserializer;
import com.github.shyiko.mysql.binlog.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Decodes one event of changed rows. Texts stay bytes, and dates are spelled as the server does,
 * since the library would take them through the JVM's charset and calendar.
 */
final class BinlogRows extends AbstractRowsEventDataDeserializer<BinlogRows.Rows> {
  private static final Image NONE = new Image(new BitSet(), new Serializable[0]);

  private final EventType type;

  /** A row before or after a change. The server may have left out columns. */
  static final class Image {
    private final BitSet included;
    private final Serializable[] cells;

    private Image(BitSet included, Serializable[] cells) {
      this.included = included;
      this.cells = cells;
    }

    boolean has(int column) {
      return included.get(column);
    }

    /** Empty for NULL, and for a column that was left out. */
    Optional<Serializable> cell(int column) {
      return has(column)
          ? Optional.ofNullable(cells[included.get(0, column).cardinality()])
          : Optional.empty();
    }
  }

  /** An insert has no columns before, and a deletion none after. */
  record Change(Image before, Image after) {}

  record Rows(List<Change> changes) implements EventData {}

  BinlogRows(TableMapEventData table, EventType type) {
    super(Map.of(table.getTableId(), table));
    this.type = type;
  }

  @Override
  public Rows deserialize(ByteArrayInputStream in) throws IOException {
    long table = in.readLong(6);
    in.read(2);
    if (type.name().startsWith("EXT_")) {
      in.read(in.readInteger(2) - 2);
    }
    int width = in.readPackedInteger();
    BitSet first = in.readBitSet(width, true);
    BitSet second = EventType.isUpdate(type) ? in.readBitSet(width, true) : first;
    List<Change> changes = new ArrayList<>();
    while (in.available() > 0) {
      if (first.isEmpty()) {
        throw new IOException("a row has no columns");
      }
      Image before =
          EventType.isWrite(type) ? NONE : new Image(first, deserializeRow(table, first, in));
      Image after =
          EventType.isDelete(type) ? NONE : new Image(second, deserializeRow(table, second, in));
      changes.add(new Change(before, after));
    }
    return new Rows(changes);
  }

  @Override
  protected Serializable deserializeString(int length, ByteArrayInputStream in) throws IOException {
    return in.read(in.readInteger(length < 256 ? 1 : 2));
  }

  @Override
  protected Serializable deserializeVarString(int length, ByteArrayInputStream in)
      throws IOException {
    return deserializeString(length, in);
  }

  @Override
  protected Serializable deserializeDate(ByteArrayInputStream in) throws IOException {
    int packed = in.readInteger(3);
    return new Moment(List.of(packed >> 9, (packed >> 5) & 15, packed & 31));
  }

  @Override
  protected Serializable deserializeDatetimeV2(int digits, ByteArrayInputStream in)
      throws IOException {
    long packed = new BigInteger(1, in.read(5)).longValue();
    int months = (int) (packed >> 22) & 0x1ffff;
    int rest = (int) packed;
    return new Moment(
        List.of(
            months / 13,
            months % 13,
            (rest >> 17) & 31,
            (rest >> 12) & 31,
            (rest >> 6) & 63,
            rest & 63,
            deserializeFractionalSeconds(digits, in)));
  }

  @Override
  protected Serializable deserializeTimestampV2(int digits, ByteArrayInputStream in)
      throws IOException {
    long seconds = new BigInteger(1, in.read(4)).longValue();
    int micros = deserializeFractionalSeconds(digits, in);
    LocalDateTime at = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
    return new Moment(
        seconds == 0 && micros == 0
            ? List.of(0, 0, 0, 0, 0, 0, 0)
            : List.of(
                at.getYear(),
                at.getMonthValue(),
                at.getDayOfMonth(),
                at.getHour(),
                at.getMinute(),
                at.getSecond(),
                micros));
  }

  @Override
  protected Serializable deserializeTimeV2(int digits, ByteArrayInputStream in) throws IOException {
    return in.read(3 + (digits + 1) / 2);
  }

  @Override
  protected Serializable deserializeTime(ByteArrayInputStream in) throws IOException {
    throw new IOException("a time is in an old format, whose length the log does not give");
  }

  @Override
  protected Serializable deserializeDatetime(ByteArrayInputStream in) throws IOException {
    return deserializeTime(in);
  }

  @Override
  protected Serializable deserializeTimestamp(ByteArrayInputStream in) throws IOException {
    return deserializeTime(in);
  }

  /** A year, month and day, and perhaps an hour, minute, second and microsecond. Any may be 0. */
  record Moment(List<Integer> parts) implements Serializable {
    String text() {
      String layout = "%04d-%02d-%02d" + (parts.size() == 3 ? "" : " %02d:%02d:%02d.%06d");
      return Cells.withoutPadding(String.format(Locale.ROOT, layout, parts.toArray()));
    }
  }
}
