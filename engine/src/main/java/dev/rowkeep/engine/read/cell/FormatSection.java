package dev.rowkeep.engine.read.cell;

import dev.rowkeep.engine.base.sql.Sql;
import java.math.BigDecimal;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The part of a spreadsheet's number format between two semicolons, built up token by token. */
final class FormatSection {
  private static final int MOST_PLACES = 13;
  private static final int MOST_GROUPS = 5;
  private static final Pattern UNIT = Pattern.compile("[%\\p{Sc}\\p{L}]");
  private static final Pattern AMOUNT = Pattern.compile("[%\\p{Sc}]");
  private static final Pattern MARK = Pattern.compile("[.,'’\\h]");

  /** Texts among the whole digits, by how many placeholders stand before them. */
  private final NavigableMap<Integer, String> inner = new TreeMap<>();

  private String prefix = "";
  private String suffix = "";
  private String whole = "";
  private String fraction = "";
  private boolean hasPoint;
  private boolean grouped;
  private int commas;
  private int percents;
  private boolean understood = true;

  void addText(String text) {
    if (hasDigits()) {
      suffix += text;
    } else {
      prefix += text;
    }
  }

  /** Takes a character that is not quoted. */
  void add(char symbol) {
    switch (symbol) {
      case '0', '#', '?' -> addDigit(symbol);
      case '.' -> {
        understood &= !hasPoint;
        hasPoint = true;
      }
      case ',' -> commas += hasDigits() ? 1 : 0;
      case '/', '@', 'e', 'E' -> understood = false;
      default -> {
        percents += symbol == '%' ? 1 : 0;
        addText(String.valueOf(symbol));
      }
    }
  }

  private void addDigit(char placeholder) {
    if (hasPoint) {
      understood &= suffix.isEmpty();
      fraction += placeholder;
      return;
    }
    if (!suffix.isEmpty()) {
      inner.put(whole.length(), suffix);
    }
    whole += placeholder;
    grouped |= commas > 0;
    commas = 0;
    suffix = "";
  }

  private boolean hasDigits() {
    return hasPoint || !whole.isEmpty();
  }

  /** The power of ten that a value is multiplied by: a comma after the digits means thousands. */
  private int shift() {
    return 2 * percents - 3 * commas;
  }

  private int leastDigits() {
    return whole.contains("0") ? whole.length() - whole.indexOf('0') : 0;
  }

  boolean hasUnit() {
    return UNIT.matcher(prefix + suffix).find();
  }

  /** Whether it makes a code of a whole number, like 00000-0000, and is not a way to write one. */
  boolean isCode() {
    if (!understood
        || hasPoint
        || grouped
        || commas > 0
        || AMOUNT.matcher(prefix + suffix).find()) {
      return false;
    }
    if (inner.isEmpty()) {
      return leastDigits() > 1 && !suffix.matches("[\\h°].*");
    }
    String last = inner.lastEntry().getValue();
    boolean onlyMarks =
        MARK.matcher(last).matches() && inner.values().stream().allMatch(last::equals);
    boolean thousands = whole.length() - inner.lastKey() == 3 && leastDigits() <= 4;
    boolean decimals =
        inner.size() == 1
            && last.matches("[.,]")
            && (inner.firstKey() == 1 || whole.startsWith("#"));
    return !onlyMarks || !(thousands || decimals);
  }

  /** Sets digits into the placeholders from the right. The first takes any that are left over. */
  String spellCode(String digits) {
    StringBuilder code =
        new StringBuilder("0".repeat(Math.max(0, leastDigits() - digits.length())));
    int length = code.append(digits).length();
    inner
        .descendingMap()
        .forEach(
            (before, text) -> code.insert(Math.max(0, length - whole.length() + before), text));
    return (prefix + code + suffix).strip();
  }

  /**
   * SQL, for either store, that shows a decimal as this section does.
   *
   * @param signed whether a negative one needs a minus that the section does not have
   * @param otherwise SQL for what to show if the section is empty, a fraction or the like
   */
  String showSql(String number, boolean signed, String otherwise) {
    if (!understood || fraction.length() > MOST_PLACES || percents > 1 || commas > 3) {
      return otherwise;
    }
    if (!hasDigits()) {
      return prefix.isBlank() ? otherwise : text(prefix.strip());
    }
    String rounded =
        "CAST(%s * %s AS DECIMAL(38, %d))"
            .formatted(
                number,
                BigDecimal.ONE.scaleByPowerOfTen(shift()).toPlainString(),
                fraction.length());
    String digits = "CAST(abs(%s) AS VARCHAR)".formatted(rounded);
    return "trim(concat(%s, %s, %s, %s, %s))"
        .formatted(
            signed ? "CASE WHEN %s < 0 THEN '-' END".formatted(rounded) : "''",
            text(prefix),
            wholeSql(digits),
            fractionSql(digits),
            text(suffix));
  }

  private String wholeSql(String digits) {
    String sql =
        "regexp_replace('%s' || split_part(%s, '.', 1), '^0*([0-9]{%d})', '\\1')"
            .formatted("0".repeat(leastDigits()), digits, leastDigits());
    Map<Integer, String> fromTheRight = new TreeMap<>();
    for (int group = 1; grouped && group <= MOST_GROUPS; group++) {
      fromTheRight.put(3 * group, ",");
    }
    inner.forEach((before, text) -> fromTheRight.put(whole.length() - before, text));
    for (Map.Entry<Integer, String> mark : fromTheRight.entrySet()) {
      sql =
          "regexp_replace(%s, '([0-9])((?:[^0-9]*[0-9]){%d})$', %s)"
              .formatted(
                  sql, mark.getKey(), text("\\1" + mark.getValue().replace("\\", "\\\\") + "\\2"));
    }
    return sql;
  }

  private String fractionSql(String digits) {
    int optional = fraction.length() - fraction.lastIndexOf('0') - 1;
    return "rtrim('.' || regexp_replace(split_part(%s, '.', 2), '0{0,%d}$', ''), '.')"
        .formatted(digits, optional);
  }

  /** Whether the SQL for it stays small. */
  boolean isShort() {
    return whole.length() <= 40;
  }

  boolean isPercent() {
    return percents > 0;
  }

  private static String text(String text) {
    return Sql.text(text.replace("\0", ""));
  }
}
