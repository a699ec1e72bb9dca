package dev.rowkeep.app.web;

import dev.rowkeep.app.server.Requests;
import dev.rowkeep.engine.manage.connect.SourceKind;
import dev.rowkeep.engine.manage.connect.SourceKinds;
import dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.SourceConfig;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** The fields of source/fields.jte: an address, and the settings of its kind. */
public record SourceForm(SourceKind kind, String address, Map<String, String> values) {
  static final String PREFIX = "setting.";
  private static final String REPEATABLE = "May be repeated.";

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
    return new SourceForm(kind, Requests.field(context, "address").strip(), values);
  }

  public static String field(Setting setting) {
    return PREFIX + setting.name();
  }

  public static boolean isFile(Setting setting) {
    return setting.kind() == Setting.Kind.FILE || setting.kind() == Setting.Kind.SECRET_FILE;
  }

  public static String help(Setting setting) {
    return setting.help().replace(REPEATABLE, "One to a line.");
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
