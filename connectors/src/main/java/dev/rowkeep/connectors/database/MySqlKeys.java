package dev.rowkeep.connectors.database;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rowkeep.spi.ColumnType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Spells the cells of keys from the binary log as a read does, and looks their rows up. */
final class MySqlKeys {
  /** From 1,000 values on, MariaDB turns a list into a join that may use no index. */
  private static final int VALUES_PER_QUERY = 990;

  private static final Map<String, Integer> BITS =
      Map.of("tinyint", 8, "smallint", 16, "mediumint", 24, "int", 32, "bigint", 64);
  private static final Pattern LABEL = Pattern.compile("'((?:[^']|'')*+)'");

  /** Gives nothing for a cell that it cannot spell for certain. */
  interface Speller extends Function<Serializable, Optional<String>> {}

  private MySqlKeys() {}

  static Speller speller(SourceColumn column, String charset) {
    String definition = column.definition();
    String type = definition.split("[ (]", 2)[0];
    return switch (type) {
      case "tinyint", "smallint", "mediumint", "int", "bigint" -> {
        long mask = -1L >>> (Long.SIZE - BITS.getOrDefault(type, Long.SIZE));
        yield definition.contains("unsigned")
            ? cell -> Optional.of(Long.toUnsignedString(((Number) cell).longValue() & mask))
            : cell -> Optional.of(Long.toString(((Number) cell).longValue()));
      }
      case "decimal" -> cell -> Optional.of(((BigDecimal) cell).toPlainString());
      case "year" -> cell -> Optional.of(cell.equals(1900) ? "0" : cell.toString());
      case "date", "datetime" -> cell -> Optional.of(((BinlogRows.Moment) cell).text());
      case "timestamp" -> cell -> Optional.of(((BinlogRows.Moment) cell).text() + "+00");
      case "char", "varchar", "tinytext", "text", "mediumtext", "longtext" ->
          cell -> text((byte[]) cell, charset);
      case "varbinary" -> cell -> Optional.ofNullable(Cells.spell(cell));
      // The log leaves out the zeros at the end of these two.
      case "binary" -> {
        int length = Integer.parseInt(definition.replaceAll("\\D", ""));
        yield cell -> Optional.ofNullable(Cells.spell(Arrays.copyOf((byte[]) cell, length)));
      }
      case "uuid" ->
          cell -> {
            ByteBuffer bytes = ByteBuffer.wrap(Arrays.copyOf((byte[]) cell, 16));
            return Optional.of(new UUID(bytes.getLong(), bytes.getLong()).toString());
          };
      case "enum" -> labels(definition);
      default -> cell -> Optional.empty();
    };
  }

  /** The catalogue escapes some characters of a label, and puts a question mark for others. */
  private static Speller labels(String definition) {
    List<String> labels = new ArrayList<>(List.of("?"));
    LABEL.matcher(definition).results().forEach(each -> labels.add(each.group(1)));
    return cell ->
        Optional.of(labels.get((Integer) cell)).filter(label -> label.matches("[^?'\\\\]+"));
  }

  /** Java's tables for other charsets differ from the server's, so only ASCII is sure in them. */
  private static Optional<String> text(byte[] bytes, String charset) {
    if (charset.matches("|ucs2|utf16.*|utf32|swe7")) {
      return Optional.empty();
    }
    Charset alike =
        charset.startsWith("utf8")
            ? UTF_8
            : charset.equals("latin1") ? Charset.forName("windows-1252") : US_ASCII;
    try {
      return Optional.of(alike.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException e) {
      return Optional.empty();
    }
  }

  static List<String> conditions(SourceTable table, Collection<List<String>> keys) {
    List<SourceColumn> parts =
        table.key().stream().map(name -> table.column(name).orElseThrow()).toList();
    List<List<String>> all = List.copyOf(keys);
    int size = VALUES_PER_QUERY / parts.size();
    List<String> conditions = new ArrayList<>();
    for (int from = 0; from < all.size(); from += size) {
      conditions.add(anyOf(parts, all.subList(from, Math.min(all.size(), from + size))));
    }
    return conditions;
  }

  /** Not (a, b) IN (…), in which MariaDB misses rows whose charset is not the session's. */
  private static String anyOf(List<SourceColumn> parts, List<List<String>> keys) {
    if (parts.size() == 1) {
      return keys.stream()
          .map(key -> literal(parts.get(0), key.get(0)))
          .collect(joining(",", parts.get(0).sql() + " IN (", ")"));
    }
    return keys.stream()
        .map(
            key ->
                IntStream.range(0, parts.size())
                    .mapToObj(i -> parts.get(i).sql() + " = " + literal(parts.get(i), key.get(i)))
                    .collect(joining(" AND ")))
        .collect(joining(" OR "));
  }

  /** For a session with no sql_mode, and in UTC. */
  private static String literal(SourceColumn column, String cell) {
    ColumnType type = column.type();
    if (type == ColumnType.INTEGER || type == ColumnType.DECIMAL) {
      return cell;
    }
    if (type == ColumnType.BINARY) {
      return "x'" + cell.substring(2) + "'";
    }
    String text = type == ColumnType.TIMESTAMPTZ ? cell.replace("+00", "") : cell;
    return Statements.quote(text.replace("\\", "\\\\"), "'");
  }
}
