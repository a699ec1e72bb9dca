package dev.rowkeep.engine.store.table;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.cell.Display;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One column of a table.
 *
 * @param number permanent; history knows the column by it
 * @param origin the header as last sent, which syncs match on
 * @param sql its fixed name in the table
 * @param absence null while the origin sends it
 * @param optional whether a JSON record has ever left it out; null until one has had it
 * @param display null unless a sheet shows its numbers otherwise than they are spelled
 */
public record Column(
    int number,
    String origin,
    String sql,
    Look look,
    CellFormat format,
    @Nullable Absence absence,
    @Nullable Boolean optional,
    @Nullable Display display) {

  /** A column with no display. */
  public Column(
      int number,
      String origin,
      String sql,
      Look look,
      CellFormat format,
      @Nullable Absence absence,
      @Nullable Boolean optional) {
    this(number, origin, sql, look, format, absence, optional, null);
  }

  /** What belongs to the user. */
  public record Look(String name, int place, boolean visible) {}

  /** Since when a column has not arrived, and whether the user has dismissed the warning. */
  public record Absence(Instant since, boolean dismissed) {}

  public String name() {
    return look.name();
  }

  public boolean isMissing() {
    return absence != null;
  }

  public Slot slot() {
    return new Slot(sql, format.storedType());
  }

  /** SQL, over a row of the table in a work area, for this cell as the origin spelled it. */
  public String spelledSql() {
    return "coalesce(%s, %s)".formatted(memberSql(sql), format.print(Sql.name(sql)));
  }

  /** The same, for this cell as people see it at the origin. */
  public String shownSql() {
    return display == null ? spelledSql() : display.sql(spelledSql(), keptDisplaySql());
  }

  /**
   * Whether each row keeps what this cell shows, as the {@link #displayMember} of its spellings.
   */
  public boolean showsByRow() {
    return display != null && display.varies();
  }

  public String displayMember() {
    return sql + " shown";
  }

  public String keptDisplaySql() {
    return memberSql(displayMember());
  }

  private static String memberSql(String member) {
    return "json_extract_string(%s, %s)".formatted(Loading.SPELLING.name(), Sql.text("/" + member));
  }

  /** What this column is called in work tables that hold cells as text. */
  public String textName() {
    return "t" + number;
  }

  public Column withOrigin(String newOrigin) {
    return new Column(number, newOrigin, sql, look, format, absence, optional, display);
  }

  public Column withLook(Look newLook) {
    return new Column(number, origin, sql, newLook, format, absence, optional, display);
  }

  public Column withFormat(CellFormat newFormat) {
    return new Column(number, origin, sql, look, newFormat, absence, optional, display);
  }

  /** After a read of JSON that had it, in all records or not. */
  public Column seen(boolean inEveryRecord) {
    return new Column(
        number,
        origin,
        sql,
        look,
        format,
        absence,
        !inEveryRecord || Boolean.TRUE.equals(optional),
        display);
  }

  public Column withDisplay(@Nullable Display newDisplay) {
    return new Column(number, origin, sql, look, format, absence, optional, newDisplay);
  }

  public Column withAbsence(@Nullable Absence newAbsence) {
    return new Column(number, origin, sql, look, format, newAbsence, optional, display);
  }
}
