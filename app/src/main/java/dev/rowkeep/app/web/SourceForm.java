package dev.rowkeep.app.web;

import dev.rowkeep.app.server.Requests;
import dev.rowkeep.engine.manage.connect.SourceKind;
import dev.rowkeep.engine.manage.connect.SourceKinds;
import dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus;
import dev.rowkeep.spi.Prompt;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.SourceConfig;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of source/fields.jte: an address, and the settings of its kind. */
public record SourceForm(SourceKind kind, String address, Map<String, String> values) {
  static final String PREFIX = "setting.";
  private static final String REPEATABLE = "May be repeated.";
  private static final Pattern BARE_LINK = Pattern.compile("[\\w-]++(\\.[\\w-]++)++(:\\d+)?[/?]");

  /** Filled with a connection's source, secrets hidden. */
  public static SourceForm of(ConnectionStatus connection, SourceKinds kinds) {
    return new SourceForm(
        kinds.named(connection.kind()), connection.source(), connection.settings());
  }

  /** What was sent as an edit of this connection's source, unless that has changed meanwhile. */
  public static SourceConfig readEdit(
      Context context, ConnectionStatus connection, SourceKinds kinds) {
    SourceForm saved = of(connection, kinds);
    FormVersion.require(context, saved.version());
    SourceForm sent = read(context, saved.kind());
    return new SourceConfig(sent.address(), sent.values());
  }

  /** What was sent for this kind. A field left empty is there as empty text, which clears it. */
  public static SourceForm read(Context context, SourceKind kind) {
    Map<String, String> values = new TreeMap<>();
    for (Setting setting : kind.settings()) {
      String value = context.formParam(field(setting));
      if (value != null || setting.kind() == Setting.Kind.FLAG) {
        // Spaces can be part of a password or a delimiter, so they stay.
        values.put(setting.name(), value == null ? "" : value.replace("\r\n", "\n"));
      }
    }
    String address =
        context.formParam("host") != null
            ? DatabaseForm.read(context, kind.kind(), values)
            : address(context, kind);
    return new SourceForm(kind, address, values);
  }

  /** A link as people type it, with the https:// that they leave out. */
  public static String asLink(String typed) {
    return BARE_LINK.matcher(typed).lookingAt() ? "https://" + typed : typed;
  }

  private static String address(Context context, SourceKind kind) {
    String typed = Requests.field(context, "address").strip();
    boolean isPasted = context.formParam("pasted") != null;
    String prefix = prefix(kind);
    if (isPasted || prefix.isEmpty() || typed.startsWith(prefix) || typed.startsWith("${")) {
      return isPasted || kind.example().startsWith("http") ? asLink(typed) : typed;
    }
    // Of a link to a service's page, as many parts of the path as the example has.
    String path = asLink(typed).replaceFirst("^https?://[^/]*/", "");
    int parts = addressPrompt(kind).example().split("/").length;
    return prefix
        + (path.equals(typed)
            ? typed
            : Stream.of(path.replaceFirst("(\\.git)?([?#].*)?$", "").split("/"))
                .limit(parts)
                .collect(Collectors.joining("/")));
  }

  /** Such as "github:", which the form leaves out. */
  private static String prefix(SourceKind kind) {
    return kind.example().endsWith(":") && kind.prompts().containsKey(Prompt.ADDRESS)
        ? kind.example()
        : "";
  }

  public static Prompt addressPrompt(SourceKind kind) {
    return kind.prompts().getOrDefault(Prompt.ADDRESS, new Prompt("Address", "", kind.example()));
  }

  public String typedAddress() {
    return address.startsWith(prefix(kind)) ? address.substring(prefix(kind).length()) : address;
  }

  /** Null unless the address is asked for in parts. */
  public @Nullable DatabaseForm database() {
    return DatabaseForm.of(kind.kind(), address).orElse(null);
  }

  public Prompt prompt(Setting setting) {
    return kind.prompts()
        .getOrDefault(
            setting.name(),
            new Prompt(
                Labels.words(setting.name()),
                setting.help().replace(REPEATABLE, "One to a line."),
                ""));
  }

  public static String field(Setting setting) {
    return PREFIX + setting.name();
  }

  public static boolean isFile(Setting setting) {
    return setting.kind() == Setting.Kind.FILE || setting.kind() == Setting.Kind.SECRET_FILE;
  }

  public static Map<String, String> options(Setting setting) {
    Map<String, String> options = new LinkedHashMap<>(Map.of("", "Automatic"));
    setting.choices().forEach(choice -> options.put(choice, choice));
    return options;
  }

  public boolean hasLines(Setting setting) {
    return isFile(setting) || setting.help().endsWith(REPEATABLE) || value(setting).contains("\n");
  }

  public String value(Setting setting) {
    return values.getOrDefault(setting.name(), "");
  }

  public boolean usesAdvanced() {
    return kind.advanced().stream().anyMatch(setting -> !value(setting).isEmpty());
  }

  public String version() {
    return FormVersion.of(address, new TreeMap<>(values));
  }

  /** For a new source, without the fields that were left empty. */
  public SourceConfig given() {
    Map<String, String> given = new TreeMap<>(values);
    given.values().removeIf(String::isEmpty);
    return new SourceConfig(address, given);
  }

  /** Leaves out the address and the values, which may be secret. */
  @Override
  public String toString() {
    return "SourceForm[" + kind.kind() + "]";
  }
}
