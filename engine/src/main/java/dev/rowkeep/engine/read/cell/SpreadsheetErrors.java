package dev.rowkeep.engine.read.cell;

/** What a spreadsheet writes in a cell whose formula failed. */
public final class SpreadsheetErrors {
  private static final String NAMES =
      Patterns.anyOf(
          "N/A|REF|DIV/0|VALUE|NAME|NUM|NULL|ERROR|SPILL|CALC",
          "FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|GETTING_DATA",
          "NV|BEZUG|WERT|ZAHL|ÜBERLAUF|KALK|FEHLER",
          "VALEUR|NOM|NOMBRE|NUL|EPARS|PROPAGATION",
          "N/D|VALOR|NULO|NOME|NÚM|DESBORDAMIENTO|RIF|VALORE|NULLO",
          "N/B|VERW|DEEL/0|DELING\\.DOOR\\.0|WAARDE|NAAM|GETAL|LEEG",
          "SAKNAS|REFERENS|DIVISION/0|VÄRDEFEL|NAMN|OGILTIGT|I/T|VÆRDI|VERDI|NAVN",
          "ADR|DZIEL/0|ARG|NAZWA|LICZBA",
          "Н/Д|ССЫЛКА|ДЕЛ/0|ЗНАЧ|ИМЯ|ЧИСЛО|ПУСТО");

  static final String PATTERN = Patterns.padded("#[¡¿]?" + NAMES + "[!?]?|Err:5\\d\\d");

  private SpreadsheetErrors() {}

  /** SQL that is true for an error cell, false for other text and NULL for NULL. */
  public static String test(String textSql) {
    return Patterns.sqlMatches(textSql, PATTERN);
  }
}
