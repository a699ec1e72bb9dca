package dev.rowkeep.spark;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Slot;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * How values of one type cross between DuckDB and Spark: as whole numbers or as text, so that no
 * driver's calendar or time zone touches them. Each conversion is SQL with # for the value.
 *
 * @param stored the type in Iceberg
 */
record ValueCrossing(
    Type stored,
    boolean isNumber,
    String outOfDuckDb,
    String intoSpark,
    String outOfSpark,
    String intoDuckDb) {
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+),(\\d+)\\)");
  private static final String AS_TEXT = "CAST(# AS STRING)";

  static ValueCrossing of(Slot slot) {
    String type = slot.type();
    return switch (type) {
      case "BIGINT" ->
          new ValueCrossing(Types.LongType.get(), true, "#", "#", "CAST(# AS BIGINT)", "#");
      case "BOOLEAN" ->
          new ValueCrossing(
              Types.BooleanType.get(),
              true,
              "CAST(# AS BIGINT)",
              "# <> 0",
              "CAST(# AS BIGINT)",
              "# <> 0");
      case "DATE" ->
          new ValueCrossing(
              Types.DateType.get(),
              true,
              "# - DATE '1970-01-01'",
              "date_from_unix_date(CAST(# AS INT))",
              "CAST(unix_date(#) AS BIGINT)",
              "DATE '1970-01-01' + CAST(# AS INT)");
      case "TIMESTAMP" -> moment(Types.TimestampType.withoutZone(), "TIMESTAMP_NTZ", type);
      case "TIMESTAMPTZ" -> moment(Types.TimestampType.withZone(), "TIMESTAMP", type);
      case "BLOB" ->
          new ValueCrossing(
              Types.BinaryType.get(), false, "hex(#)", "unhex(#)", "hex(#)", "unhex(#)");
      case "DOUBLE" -> text(Types.DoubleType.get(), type, type);
      default -> {
        Matcher decimal = DECIMAL.matcher(type);
        // Spark has no JSON, UUID or time of day that Iceberg can store.
        yield decimal.matches()
            ? text(
                Types.DecimalType.of(
                    Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2))),
                type,
                type)
            : text(Types.StringType.get(), "STRING", type);
      }
    };
  }

  private static ValueCrossing moment(Type stored, String inSpark, String inDuckDb) {
    return new ValueCrossing(
        stored,
        true,
        "epoch_us(#)",
        "CAST(timestamp_micros(#) AS %s)".formatted(inSpark),
        "unix_micros(CAST(# AS TIMESTAMP))",
        "CAST(make_timestamp(#) AS %s)".formatted(inDuckDb));
  }

  private static ValueCrossing text(Type stored, String inSpark, String inDuckDb) {
    return new ValueCrossing(
        stored,
        false,
        AS_TEXT,
        "CAST(# AS %s)".formatted(inSpark),
        AS_TEXT,
        "TRY_CAST(# AS %s)".formatted(inDuckDb));
  }

  /** Whether DuckDB has infinities of this type, which Iceberg lacks. */
  static boolean isMoment(Slot slot) {
    return slot.type().matches("DATE|TIMESTAMP(TZ)?");
  }

  /** DuckDB's SQL for a value as Iceberg holds it: an infinite moment is the first or last day. */
  static String storable(Slot slot, String value) {
    return isMoment(slot)
        ? """
          CASE WHEN NOT isinf(%1$s) THEN %1$s WHEN %1$s > DATE '1970-01-01' THEN %2$s '9999-12-31'
            WHEN %1$s IS NOT NULL THEN %2$s '0001-01-01' END"""
            .formatted("(" + value + ")", slot.type())
        : value;
  }

  static String sparkName(Slot slot) {
    return "`" + slot.name() + "`";
  }

  /** A select list that gives these slots for Spark, from DuckDB's values. */
  static String leavingDuckDb(List<Slot> slots) {
    return String.join(
        ", ",
        convert(
            slots,
            ValueCrossing::outOfDuckDb,
            slot -> storable(slot, Sql.name(slot.name())),
            slot -> Sql.name(slot.name())));
  }

  static String[] enteringSpark(List<Slot> slots) {
    return convert(
        slots, ValueCrossing::intoSpark, ValueCrossing::sparkName, ValueCrossing::sparkName);
  }

  static String[] leavingSpark(List<Slot> slots) {
    return convert(
        slots, ValueCrossing::outOfSpark, ValueCrossing::sparkName, ValueCrossing::sparkName);
  }

  static String enteringDuckDb(List<Slot> slots) {
    Function<Slot, String> name = slot -> Sql.name(slot.name());
    return String.join(", ", convert(slots, ValueCrossing::intoDuckDb, name, name));
  }

  /** The slots as they are on the way, in words that both engines read. */
  static String definition(List<Slot> slots, Function<Slot, String> name) {
    return slots.stream()
        .map(slot -> name.apply(slot) + (of(slot).isNumber() ? " BIGINT" : " STRING"))
        .collect(joining(", "));
  }

  private static String[] convert(
      List<Slot> slots,
      Function<ValueCrossing, String> conversion,
      Function<Slot, String> value,
      Function<Slot, String> name) {
    return slots.stream()
        .map(
            slot ->
                conversion.apply(of(slot)).replace("#", value.apply(slot))
                    + " AS "
                    + name.apply(slot))
        .toArray(String[]::new);
  }
}
