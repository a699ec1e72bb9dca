package dev.rowkeep.engine.base.secret;

import dev.rowkeep.engine.store.encryption.Secrets;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.SourceConfig;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes one source's secrets out of text that a driver, a library or an origin has written. */
public final class Redactor {
  /** Hiding anything shorter would garble line numbers and counts. */
  private static final int SHORTEST = 3;

  /** Shorter secrets may be parts of ordinary words, so they are hidden only on their own. */
  private static final int SHORTEST_INSIDE_WORDS = 8;

  private static final Pattern SECRET_FIELD =
      Pattern.compile(
          // A field called just "key" names a column.
          "(?<![\\w.-])(?!key\\b)"
              + SecretParts.SECRET_NAME
              + "[\"']?[ \\t]*:[ \\t]*(?:\"([^\"]+)\"|'([^']+)'|([^\\s{\\[][^\\r\\n,}]*))");

  private final List<String> known;
  private final List<Pattern> secrets;

  private Redactor(List<String> known) {
    this.known = known;
    this.secrets =
        known.stream()
            .map(String::strip)
            .filter(secret -> secret.length() >= SHORTEST)
            .flatMap(Redactor::spellings)
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .map(Redactor::pattern)
            .toList();
  }

  /** {@code resolved} is {@code unresolved} after {@link Secrets#resolve}. */
  public static Redactor of(
      SourceConfig unresolved, SourceConfig resolved, List<Setting> settings) {
    List<String> found = new ArrayList<>(SecretParts.in("", resolved.address()));
    found.addAll(secretsInVariables(unresolved.address(), resolved.address()));
    Map<String, Setting.Kind> kinds = new HashMap<>();
    settings.forEach(setting -> kinds.put(setting.name(), setting.kind()));
    resolved
        .settings()
        .forEach(
            (name, value) -> {
              found.addAll(secretsInVariables(unresolved.get(name).orElse(""), value));
              found.addAll(
                  switch (kinds.getOrDefault(name, Setting.Kind.TEXT)) {
                    case SECRET ->
                        value.lines().flatMap(line -> withEndings(line).stream()).toList();
                    case SECRET_FILE -> secretsInFile(value);
                    case TEXT, FLAG, FILE -> SecretParts.in(name, value);
                  });
            });
    return new Redactor(found);
  }

  /** One that hides what another's {@link #texts} gave. */
  public static Redactor of(List<String> texts) {
    return new Redactor(texts);
  }

  public List<String> texts() {
    return known;
  }

  /** One that hides these texts too. */
  public Redactor and(Collection<String> more) {
    return new Redactor(Stream.concat(known.stream(), more.stream()).toList());
  }

  private static List<String> secretsInVariables(String template, String expanded) {
    List<String> found = new ArrayList<>();
    for (String value : References.valuesIn(template, expanded)) {
      found.add(value);
      found.addAll(SecretParts.in("", value));
    }
    return found;
  }

  /** An origin may echo just the token of "Name: Bearer token", "name=token" or "user:token". */
  private static List<String> withEndings(String line) {
    String value = line.replaceFirst("^[^:=]*[:=]\\s*", "");
    return List.of(line, value, value.replaceFirst("^\\w+ ", ""));
  }

  private static List<String> secretsInFile(String text) {
    List<String> found = new ArrayList<>(List.of(text));
    Matcher field = SECRET_FIELD.matcher(text);
    while (field.find()) {
      IntStream.rangeClosed(1, 3)
          .mapToObj(field::group)
          .filter(Objects::nonNull)
          .forEach(value -> found.addAll(withEndings(value)));
    }
    return found;
  }

  private static Stream<String> spellings(String secret) {
    String decoded =
        URLDecoder.decode(References.escapeForUrl(secret), StandardCharsets.UTF_8).strip();
    return Stream.of(
            secret,
            decoded,
            References.escapeForUrl(secret),
            Base64.getEncoder().encodeToString(secret.getBytes(StandardCharsets.UTF_8)))
        .filter(spelling -> spelling.length() >= SHORTEST);
  }

  private static Pattern pattern(String secret) {
    return secret.length() < SHORTEST_INSIDE_WORDS
        ? Pattern.compile("(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})")
        : Pattern.compile(secret, Pattern.LITERAL);
  }

  public String redact(String text) {
    String safe = text;
    for (Pattern secret : secrets) {
      safe = secret.matcher(safe).replaceAll(SecretParts.HIDDEN);
    }
    return safe;
  }

  public Problem redact(Problem problem) {
    return new Problem(
        problem.code(),
        redact(problem.message()),
        redact(problem.fix()),
        problem.remedies().stream().map(this::redact).toList(),
        problem.subject());
  }

  /** A value that would show a secret is left for the user to fill in. */
  private Remedy redact(Remedy remedy) {
    return new Remedy(
        remedy.action(),
        remedy.template(),
        remedy.choices().stream()
            .map(
                choice ->
                    choice.value() == null || redact(choice.value()).equals(choice.value())
                        ? choice
                        : new Remedy.Choice(choice.name(), null))
            .toList());
  }
}
