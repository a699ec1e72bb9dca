package dev.rowkeep.engine.manage.configfile;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.secret.References;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Secrets stand in a file as references. Those that were given outright get made-up ones. */
public final class Placeholders {
  /** A reference, perhaps after a header's name and scheme or a user's name. */
  private static final Pattern LINE =
      Pattern.compile("([\\w.@-]+[:=] ?([A-Za-z]{1,10} )?)?(\\$\\{\\w+}:?)+");

  private Placeholders() {}

  /** "shop" and "api-key" give ${SHOP_API_KEY}. */
  public static String of(String owner, String part) {
    String name =
        (owner + "_" + part)
            .toUpperCase(Locale.ROOT)
            .codePoints()
            .mapToObj(
                c ->
                    c > 127
                        ? "U%X".formatted(c)
                        : Character.isLetterOrDigit(c) ? Character.toString(c) : "_")
            .collect(joining());
    return "${" + (Character.isDigit(name.charAt(0)) ? "_" : "") + name + "}";
  }

  /** Whether the text of a secret gives nothing away. */
  public static boolean isByReference(String text) {
    return text.lines().allMatch(line -> LINE.matcher(line).matches());
  }

  /** What an export shows for a secret. */
  public static String shown(String written, String owner, String part) {
    return isByReference(written) ? written : of(owner, part);
  }

  /** Whether the file has what an export would, and the caller has no value to put in its place. */
  public static boolean keepsStored(String given, String exported, Caller caller) {
    return given.equals(exported)
        && (caller.isRemote()
            || References.namesIn(given).stream()
                .anyMatch(name -> caller.environment().get(name) == null));
  }

  public static RowkeepException writtenOut(String what) {
    return new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        "The %s holds what looks like a secret, and a configuration file takes secrets by reference only."
            .formatted(what),
        "Write ${VARIABLE} in its place, and set that variable.");
  }
}
