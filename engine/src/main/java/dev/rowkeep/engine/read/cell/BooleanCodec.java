package dev.rowkeep.engine.read.cell;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs of words for true and false. The layout is the pair as the origin writes it. */
record BooleanCodec(CellFormat format) implements Codec {
  private static final List<String> WORDS =
      List.of(
          "true/false",
          "yes/no",
          "wahr/falsch",
          "vrai/faux",
          "verdadero/falso",
          "verdadeiro/falso",
          "vero/falso");

  /** These mean other things too, so they count only in a column known to be boolean. */
  private static final List<String> ALL_WORDS =
      Stream.concat(WORDS.stream(), Stream.of("t/f", "y/n", "1/0", "on/off")).toList();

  @Override
  public String resemblance() {
    return pattern(words().stream().map(pair -> pair.replace('/', '|')));
  }

  @Override
  public Guess widen(List<String> cells, @Nullable DecimalMark usual) {
    String layout = Patterns.commonest(cells.stream().flatMap(this::layouts)).orElse("");
    return new Guess(format.printedAs(layout), null);
  }

  @Override
  public String quick(String text) {
    return "CASE %s WHEN %s THEN true WHEN %s THEN false END".formatted(text, word(0), word(1));
  }

  @Override
  public String careful(String text) {
    return "CASE WHEN %s THEN true WHEN %s THEN false END"
        .formatted(isWord(text, 0), isWord(text, 1));
  }

  @Override
  public String print(String value) {
    return "CASE %s WHEN true THEN %s WHEN false THEN %s END".formatted(value, word(0), word(1));
  }

  @Override
  public String plain(String value) {
    return "CAST(" + value + " AS VARCHAR)";
  }

  private List<String> words() {
    return format.vouchedFor() ? ALL_WORDS : WORDS;
  }

  private String word(int side) {
    return Sql.text((format.layout().isEmpty() ? WORDS.get(0) : format.layout()).split("/")[side]);
  }

  private String isWord(String text, int side) {
    return Patterns.sqlMatches(text, pattern(words().stream().map(pair -> pair.split("/")[side])));
  }

  private static String pattern(Stream<String> choices) {
    return "(?i)" + Patterns.padded(choices.collect(joining("|")));
  }

  /** The pairs that hold a cell's word, in the cell's letter case. */
  private Stream<String> layouts(String cell) {
    String word = Patterns.find(cell, "\\w+");
    String lower = word.toLowerCase(Locale.ROOT);
    return words().stream()
        .filter(pair -> pair.startsWith(lower + "/") || pair.endsWith("/" + lower))
        .map(
            pair ->
                word.equals(lower)
                    ? pair
                    : Patterns.matcher(pair, Patterns.matches(word, "[A-Z]+") ? "\\w" : "\\b\\w")
                        .replaceAll(letter -> letter.group().toUpperCase(Locale.ROOT)));
  }
}
