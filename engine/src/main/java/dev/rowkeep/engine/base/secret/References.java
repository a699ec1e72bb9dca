package dev.rowkeep.engine.base.secret;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** {@code ${NAME}} stands for an environment variable; a doubled dollar sign escapes one. */
public final class References {
  private static final Pattern REFERENCE = Pattern.compile("\\$(\\$?)\\{([A-Za-z_]\\w*)}");
  private static final Pattern ONLY_REFERENCES =
      Pattern.compile("(?:\\$\\{[A-Za-z_]\\w*}[:\\n]?)+");

  /** The text before a URL's password or one of its query values. */
  private static final Pattern BEFORE_URL_VALUE =
      Pattern.compile("[a-zA-Z][\\w+.-]*://(?:[^/:@]*:|.*[?&][^&=]*=)");

  private static final Pattern JSON_OBJECT = Pattern.compile("[\\s\\uFEFF]*\\{\\s*\"");
  private static final Pattern NEEDS_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})|[^\\w.~%-]");

  private References() {}

  public static boolean isAllReferences(String text) {
    return ONLY_REFERENCES.matcher(text).matches();
  }

  /** The variables that the text refers to. */
  public static List<String> namesIn(String text) {
    return REFERENCE
        .matcher(text)
        .results()
        .filter(found -> found.group(1).isEmpty())
        .map(found -> found.group(2))
        .toList();
  }

  /** Keeps text that an origin chose from ever being taken for a reference. */
  public static String asLiteral(String text) {
    return REFERENCE.matcher(text).replaceAll("\\$$0");
  }

  public static String expand(String text, Map<String, String> environment) {
    return REFERENCE
        .matcher(text)
        .replaceAll(
            reference -> {
              if (!reference.group(1).isEmpty()) {
                return Matcher.quoteReplacement(reference.group().substring(1));
              }
              String value = valueOf(reference.group(2), environment);
              boolean inUrl = BEFORE_URL_VALUE.matcher(text).region(0, reference.start()).matches();
              if (isInJsonText(text, reference.start())) {
                value = new String(JsonStringEncoder.getInstance().quoteAsString(value));
              }
              return Matcher.quoteReplacement(inUrl ? escapeForUrl(value) : value);
            });
  }

  /** Whether a place is between quotes in a JSON object, where a password's \ needs escaping. */
  private static boolean isInJsonText(String text, int place) {
    if (!JSON_OBJECT.matcher(text).lookingAt()) {
      return false;
    }
    String unescaped = text.substring(0, place).replaceAll("\\\\.", "");
    return unescaped.chars().filter(character -> character == '"').count() % 2 == 1;
  }

  private static String valueOf(String name, Map<String, String> environment) {
    String value = environment.get(name);
    if (value == null || value.isEmpty()) {
      throw new RowkeepException(
          ErrorCode.SECRET_UNAVAILABLE,
          "The source uses the environment variable %s, which is not set.".formatted(name),
          "Set %s where Rowkeep runs, then sync again.".formatted(name));
    }
    return value;
  }

  /** Escapes that are there already stay, since signed links are copied in that form. */
  static String escapeForUrl(String value) {
    HexFormat escapes = HexFormat.of().withPrefix("%").withUpperCase();
    return NEEDS_ESCAPE
        .matcher(value)
        .replaceAll(found -> escapes.formatHex(found.group().getBytes(StandardCharsets.UTF_8)));
  }

  /** What the references in {@code template} became in {@code expanded}. */
  static List<String> valuesIn(String template, String expanded) {
    Matcher reference = REFERENCE.matcher(template);
    StringBuilder shape = new StringBuilder();
    int end = 0;
    while (reference.find()) {
      shape.append(Pattern.quote(template.substring(end, reference.start())));
      shape.append(
          reference.group(1).isEmpty() ? "(.+?)" : Pattern.quote(reference.group().substring(1)));
      end = reference.end();
    }
    if (end == 0) {
      return List.of();
    }
    shape.append(Pattern.quote(template.substring(end)));
    Matcher values = Pattern.compile(shape.toString(), Pattern.DOTALL).matcher(expanded);
    return values.matches()
        ? IntStream.rangeClosed(1, values.groupCount()).mapToObj(values::group).toList()
        : List.of(expanded);
  }
}
