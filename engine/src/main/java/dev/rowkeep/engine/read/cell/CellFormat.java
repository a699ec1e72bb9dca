package dev.rowkeep.engine.read.cell;

import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Notation;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How one column's cells turn into values and back into text. It is stored with the table as JSON.
 * Its methods give DuckDB SQL for a session in UTC.
 *
 * @param userSet whether the user chose the type, which then never changes by itself
 * @param declared the origin's type when the column was last typed
 * @param dateOrder null until a cell or the user settles it
 * @param decimalMark null until a cell or the user settles it
 * @param precision a decimal's digits in all, else 0
 * @param scale a decimal's digits after the mark, else 0
 * @param unit the currency or percent sign that cells carry, or empty
 * @param layout how values print, such as {@code $#,##0.00}, {@code %d.%m.%Y} or {@code Yes/No};
 *     empty until a cell has shown it
 * @param found what is left to cells and the origin; the first release did not note it
 */
public record CellFormat(
    ColumnType type,
    boolean userSet,
    @Nullable ColumnType declared,
    Progress progress,
    @Nullable DateOrder dateOrder,
    @Nullable DecimalMark decimalMark,
    int precision,
    int scale,
    String unit,
    String layout,
    Found found) {
  public CellFormat {
    found = Objects.requireNonNullElse(found, Found.NEITHER);
  }

  /** One with no date order or decimal mark of the user's. */
  public CellFormat(
      ColumnType type,
      boolean userSet,
      @Nullable ColumnType declared,
      Progress progress,
      @Nullable DateOrder dateOrder,
      @Nullable DecimalMark decimalMark,
      int precision,
      int scale,
      String unit,
      String layout) {
    this(
        type,
        userSet,
        declared,
        progress,
        dateOrder,
        decimalMark,
        precision,
        scale,
        unit,
        layout,
        Found.BOTH);
  }

  /** Whether each of these is Rowkeep's to find, and so no choice of the user's. */
  public record Found(boolean dateOrder, boolean decimalMark) {
    static final Found BOTH = new Found(true, true);
    static final Found NEITHER = new Found(false, false);
  }

  /** A decimal of this many digits takes 8 bytes. */
  static final int NARROW = 18;

  /** The most digits that a decimal holds. */
  static final int WIDE = 38;

  /** How far finding the type has come. */
  public enum Progress {
    /** No value has arrived yet. */
    UNDECIDED,
    /** Text until the date order or the decimal mark is known. */
    AMBIGUOUS,
    /** The type only widens from here. */
    DECIDED
  }

  /** The format of a column with no filled cell yet: text, until its first values arrive. */
  public static CellFormat undecided() {
    return new CellFormat(
        ColumnType.TEXT, false, null, Progress.UNDECIDED, null, null, 0, 0, "", "");
  }

  /** For a column that a query computes. Its layout is left to its cells. */
  public static CellFormat plain(ColumnType type) {
    return undecided().declaredAs(type);
  }

  /** For a column that a query passes on, which holds the same values with no choice of its own. */
  public CellFormat handedOn() {
    return new CellFormat(
        type,
        false,
        type,
        Progress.DECIDED,
        dateOrder,
        decimalMark,
        precision,
        scale,
        unit,
        layout);
  }

  /** Takes on a {@link #plain} or {@link #handedOn} format, unless the user has set the type. */
  public CellFormat following(CellFormat query) {
    boolean isPlainToo =
        query.equals(plain(query.type))
            && declared == query.declared
            && unit.isEmpty()
            && decimalMark != DecimalMark.COMMA;
    return userSet || isPlainToo ? this : query;
  }

  /** Takes the user's choices. The next settling over all cells works out the rest. */
  public CellFormat chosen(
      @Nullable ColumnType type, @Nullable DateOrder order, @Nullable DecimalMark mark) {
    if (type == null && order == null && mark == null) {
      return this;
    }
    return settled(
        type,
        order,
        mark,
        new Found(found.dateOrder() && order == null, found.decimalMark() && mark == null));
  }

  private CellFormat told(@Nullable DateOrder order, @Nullable DecimalMark mark) {
    return settled(
        null,
        order,
        mark,
        new Found(found.dateOrder() || order != null, found.decimalMark() || mark != null));
  }

  private CellFormat settled(
      @Nullable ColumnType type, @Nullable DateOrder order, @Nullable DecimalMark mark, Found now) {
    CellFormat choices =
        new CellFormat(
            this.type,
            userSet || type != null,
            null,
            progress,
            order == null ? dateOrder : order,
            mark == null ? decimalMark : mark,
            0,
            0,
            "",
            "",
            now);
    return choices.userSet
        ? choices.restart(type == null ? this.type : type, Progress.DECIDED)
        : choices.restart(ColumnType.TEXT, Progress.UNDECIDED);
  }

  /** Takes the origin's word on its cells. If that is news, they are all to be read again. */
  public CellFormat writtenIn(Notation notation) {
    if (holdsText() && progress == Progress.DECIDED) {
      return this;
    }
    return switch (notation) {
      case DECIMAL_POINT -> decimalMark == DecimalMark.POINT ? this : told(null, DecimalMark.POINT);
      case DECIMAL_COMMA -> decimalMark == DecimalMark.COMMA ? this : told(null, DecimalMark.COMMA);
      case DAY_FIRST -> dateOrder == DateOrder.DMY ? this : told(DateOrder.DMY, null);
      case MONTH_FIRST -> dateOrder == DateOrder.MDY ? this : told(DateOrder.MDY, null);
    };
  }

  public @Nullable DateOrder chosenDateOrder() {
    return found.dateOrder() ? null : dateOrder;
  }

  public @Nullable DecimalMark chosenDecimalMark() {
    return found.decimalMark() ? null : decimalMark;
  }

  /** The DuckDB type that holds the values. */
  public String storedType() {
    return switch (type) {
      case TEXT, LINK, IMAGE -> "VARCHAR";
      case INTEGER -> "BIGINT";
      case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
      case FLOAT -> "DOUBLE";
      case BINARY -> "BLOB";
      case BOOLEAN, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, JSON -> type.name();
    };
  }

  /** SQL for a stored value's text in the column's usual spelling. */
  public String print(String valueSql) {
    return codec().print("(" + valueSql + ")");
  }

  /** SQL for the value of any text, NULL when it does not fit. It never fails. */
  public String parse(String textSql) {
    String text = "(" + textSql + ")";
    if (holdsText()) {
      return text;
    }
    Codec codec = codec();
    return "CASE WHEN "
        + unusual(text)
        + " THEN "
        + codec.careful(text)
        + " ELSE "
        + codec.quick(text)
        + " END";
  }

  /** SQL for a stored value's text in exports: JSON's numbers and booleans, ISO 8601, hex. */
  public String plain(String valueSql) {
    return codec().plain("(" + valueSql + ")");
  }

  /** Whether rows written under one format are right under the other. */
  public boolean storesLike(CellFormat other) {
    if (holdsText() || other.holdsText()) {
      return holdsText() && other.holdsText();
    }
    return storedType().equals(other.storedType())
        && print("v").equals(other.print("v"))
        && dateOrder == other.dateOrder
        && decimalMark == other.decimalMark;
  }

  /** SQL that is true for a cell which the quick reading does not print back. */
  String unusual(String text) {
    Codec codec = codec();
    return "(" + codec.print(codec.quick(text)) + " IS DISTINCT FROM " + text + ")";
  }

  Codec codec() {
    return switch (type) {
      case TEXT, LINK, IMAGE, JSON, BINARY -> new Verbatim(this);
      case BOOLEAN -> new BooleanCodec(this);
      case INTEGER, DECIMAL, FLOAT -> new NumberCodec(this);
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> new MomentCodec(this);
    };
  }

  /** Whether each value is its own spelling. */
  public boolean holdsText() {
    return type == ColumnType.TEXT || type == ColumnType.LINK || type == ColumnType.IMAGE;
  }

  /** Whether the user or the origin named the type, so that 007 is a number and 1 is true. */
  boolean vouchedFor() {
    return userSet || declared != null;
  }

  /** The given type with nothing learned from cells, but the remembered choices kept. */
  CellFormat restart(ColumnType next, Progress reached) {
    int digits = next == ColumnType.DECIMAL ? NARROW : 0;
    return new CellFormat(
        next, userSet, declared, reached, dateOrder, decimalMark, digits, 0, "", "", found);
  }

  CellFormat declaredAs(ColumnType origin) {
    DecimalMark mark = decimalMark == null ? DecimalMark.POINT : decimalMark;
    return new CellFormat(type, userSet, origin, progress, dateOrder, mark, 0, 0, "", "", found)
        .restart(origin, Progress.DECIDED);
  }

  CellFormat asNumber(
      ColumnType next, @Nullable DecimalMark mark, int digits, int places, String sign) {
    return new CellFormat(
        next, userSet, declared, progress, dateOrder, mark, digits, places, sign, layout, found);
  }

  CellFormat asMoment(ColumnType next, @Nullable DateOrder order) {
    return new CellFormat(
        next, userSet, declared, progress, order, decimalMark, 0, 0, "", layout, found);
  }

  CellFormat printedAs(String next) {
    return new CellFormat(
        type,
        userSet,
        declared,
        progress,
        dateOrder,
        decimalMark,
        precision,
        scale,
        unit,
        next,
        found);
  }
}
