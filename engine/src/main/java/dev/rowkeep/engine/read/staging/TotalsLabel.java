package dev.rowkeep.engine.read.staging;

import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** How plainly a line says that it holds totals, by its first filled cell. */
enum TotalsLabel {
  /** "Total", "Total: Search" or "North Total". */
  PLAIN,
  /** "Total sales", but "Total Recall" too. */
  LOOSE,
  /** Numbers alone after an empty first cell, as a spreadsheet's sum button leaves them. */
  MISSING,
  NONE;

  /** In syntax that Java and DuckDB share. */
  static final String WORD =
      "(?:(?:grand|sub|sous)[ -]?)?(?:totals?|totale|totales|totaux|totaal|totalt)|sum|summa|suma"
          + "|(?:gesamt|zwischen)?(?:summe|ergebnis)|gesamt|insgesamt|razem|celkem|toplam|итого|всего"
          + "|合計|総計|小計|合计|总计|小计|합계";

  private static final Pattern ALONE =
      Pattern.compile(
          "(?ius)(?:%s)(?: general| geral| général| for .*|\\s*[:(：].*|\\s+[-–—].*)?|.*\\s(?:sub)?totals?:?"
              .formatted(WORD));
  private static final Pattern FIRST = Pattern.compile("(?ius)(?:%s)\\s.*".formatted(WORD));

  static TotalsLabel of(Line line) {
    int first = 0;
    while (first < line.span() && line.cell(first).isBlank()) {
      first++;
    }
    if (line.isAllLabels()) {
      return NONE;
    }
    if (line.hasValueAt(first)) {
      return first > 0 && wordsIn(line) == 0 ? MISSING : NONE;
    }
    String label = line.cell(first).strip();
    if (ALONE.matcher(label).matches()) {
      return PLAIN;
    }
    return FIRST.matcher(label).matches() ? LOOSE : NONE;
  }

  /** Counts the cells that hold words; a dash in place of a number is none. */
  static long wordsIn(Line line) {
    return IntStream.range(0, line.span())
        .filter(i -> line.hasLabelAt(i) && line.cell(i).chars().anyMatch(Character::isLetter))
        .count();
  }
}
