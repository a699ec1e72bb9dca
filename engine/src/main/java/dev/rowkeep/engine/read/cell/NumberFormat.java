package dev.rowkeep.engine.read.cell;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A spreadsheet's format for numbers, such as {@code "$"#,##0.00;("$"#,##0.00)}. One that makes a
 * code is part of a cell's text. One that gives a unit only says how that text is shown.
 */
public final class NumberFormat {
  /** The texts that formats apply to, in syntax that Java and both stores share. */
  public static final String NUMBER = "^-?[0-9]{1,15}(?:[.][0-9]{1,40})?$";

  private static final int MOST_SECTIONS = 3;
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\"(?<quoted>[^\"]*)\"|\\\\(?<escaped>.)|\\[\\$(?<currency>[^]-]*)[^]]*]"
              + "|\\[(?<operator><[=>]?|>=?|=) *(?<bound>-?\\d{1,20}(?:\\.\\d{1,10})?)]"
              + "|(?<general>(?i)general)|\\[[^]]*]|[_*].|(?<symbol>.)");

  private record Condition(String operator, BigDecimal bound) {
    boolean holds(BigDecimal value) {
      int order = value.compareTo(bound);
      return operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
    }

    boolean isForNegatives() {
      return !operator.contains(">") && bound.signum() <= 0;
    }
  }

  private final List<FormatSection> sections = new ArrayList<>(List.of(new FormatSection()));
  private final Map<Integer, Condition> conditions = new HashMap<>();
  private final boolean splitsBySign;

  public NumberFormat(String code) {
    for (Matcher token = TOKEN.matcher(code); token.find() && sections.size() <= MOST_SECTIONS; ) {
      take(token, sections.get(sections.size() - 1));
    }
    // A section for text says nothing of numbers.
    if (sections.size() > MOST_SECTIONS || (sections.size() > 1 && code.endsWith(";@"))) {
      sections.remove(sections.size() - 1);
    }
    splitsBySign = conditions.isEmpty();
    conditions.putIfAbsent(0, new Condition(sections.size() > 2 ? ">" : ">=", BigDecimal.ZERO));
    conditions.putIfAbsent(1, new Condition("<", BigDecimal.ZERO));
  }

  private void take(Matcher token, FormatSection section) {
    if (token.group("operator") != null) {
      conditions.put(
          sections.size() - 1,
          new Condition(token.group("operator"), new BigDecimal(token.group("bound"))));
    } else if (token.group("general") != null) {
      "0.##########".chars().forEach(symbol -> section.add((char) symbol));
    } else if (";".equals(token.group("symbol"))) {
      sections.add(new FormatSection());
    } else if (token.group("symbol") != null) {
      token.group().chars().forEach(symbol -> section.add((char) symbol));
    } else {
      for (String kind : List.of("quoted", "escaped", "currency")) {
        section.addText(Objects.requireNonNullElse(token.group(kind), ""));
      }
    }
  }

  private Condition condition(int section) {
    return Objects.requireNonNull(conditions.get(section));
  }

  /** Whether it makes codes, such as postal codes, phone numbers and padded ids. */
  public boolean isCode() {
    return sections.stream().anyMatch(FormatSection::isCode);
  }

  /** The code for a number. One with a sign or a fraction is no code, and stays as it is. */
  public String spellCode(String number) {
    if (number.isEmpty() || !number.chars().allMatch(c -> c >= '0' && c <= '9')) {
      return number;
    }
    int place = 0;
    while (place < sections.size() - 1 && !condition(place).holds(new BigDecimal(number))) {
      place++;
    }
    FormatSection section = sections.get(place);
    return section.isCode() ? section.spellCode(number) : number;
  }

  /** Whether it shows numbers with a percent sign, a currency or another unit. */
  public boolean hasUnit() {
    return sections.stream().allMatch(FormatSection::isShort)
        && sections.stream().anyMatch(FormatSection::hasUnit)
        && !isCode();
  }

  boolean isPercent() {
    return sections.get(0).isPercent();
  }

  /** SQL, for either store, that shows a cell's text so if it is a number, and else as it is. */
  public String showSql(String text) {
    String number = "CAST(%s AS DECIMAL(29, 13))".formatted(text);
    StringBuilder sql =
        new StringBuilder(
            "CASE WHEN NOT coalesce(%1$s ~ '%2$s', FALSE) THEN %1$s".formatted(text, NUMBER));
    for (int place = 0; place < sections.size(); place++) {
      boolean isLast = place == sections.size() - 1;
      boolean signed =
          splitsBySign ? sections.size() == 1 : isLast || !condition(place).isForNegatives();
      sql.append(
              isLast
                  ? " ELSE "
                  : " WHEN %s %s %s THEN "
                      .formatted(
                          number,
                          condition(place).operator(),
                          condition(place).bound().toPlainString()))
          .append(sections.get(place).showSql(number, signed, text));
    }
    return sql + " END";
  }
}
