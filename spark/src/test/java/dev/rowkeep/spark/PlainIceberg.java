package dev.rowkeep.spark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.ByteBuffers;

/** Reads tables as any Iceberg client would, with none of Rowkeep's code. */
record PlainIceberg(Catalog catalog) implements AutoCloseable {
  static PlainIceberg open(Map<String, String> properties) {
    return new PlainIceberg(
        CatalogUtil.buildIcebergCatalog("rowkeep", properties, new Configuration()));
  }

  static PlainIceberg inHome(Path home) {
    return open(
        Map.of(
            "type", "jdbc",
            "uri", "jdbc:sqlite:" + home.resolve("iceberg.db"),
            "warehouse", "file:" + home.resolve("warehouse")));
  }

  Table table(String name) {
    return catalog.loadTable(TableIdentifier.of("raw", name));
  }

  boolean has(String name) {
    return catalog.tableExists(TableIdentifier.of("raw", name));
  }

  /** Each row's values as text, in the order of their ids. */
  List<Map<String, String>> rows(String name) {
    List<Map<String, String>> rows = new ArrayList<>();
    Table table = table(name);
    try (CloseableIterable<Record> records = IcebergGenerics.read(table).build()) {
      for (Record record : records) {
        Map<String, String> row = new LinkedHashMap<>();
        table
            .schema()
            .columns()
            .forEach(field -> row.put(field.name(), text(record.getField(field.name()))));
        rows.add(row);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    rows.sort(Comparator.comparing(row -> Long.valueOf(row.get("_rk_id"))));
    return rows;
  }

  /** The live rows, with commas between the values of the user's columns. */
  List<String> lines(String name) {
    return rows(name).stream()
        .filter(row -> row.get("_rk_orphaned").equals("false"))
        .map(
            row ->
                row.entrySet().stream()
                    .filter(cell -> !cell.getKey().startsWith("_rk_"))
                    .map(cell -> String.valueOf(cell.getValue()))
                    .collect(joining(",")))
        .toList();
  }

  private static String text(Object value) {
    if (value instanceof ByteBuffer bytes) {
      return HexFormat.of().formatHex(ByteBuffers.toByteArray(bytes));
    }
    if (value instanceof LocalDateTime moment) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment);
    }
    if (value instanceof OffsetDateTime moment) {
      return moment.toInstant().toString();
    }
    return value instanceof BigDecimal number
        ? number.toPlainString()
        : Objects.toString(value, null);
  }

  @Override
  public void close() {
    try {
      ((java.io.Closeable) catalog).close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
