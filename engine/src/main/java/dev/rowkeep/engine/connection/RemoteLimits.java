package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.secret.References;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.Formats;
import dev.rowkeep.engine.store.encryption.Secrets;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a caller over HTTP cannot do with a source: reach this machine's files or programs, read its
 * environment, or send a stored secret somewhere new. The command line has none of these limits.
 */
public final class RemoteLimits {
  private final Settings settings;
  private final Caller caller;
  private final @Nullable Earlier earlier;

  /**
   * The source that is being edited.
   *
   * @param given the settings that the edit names
   */
  record Earlier(
      Connection connection, SourceConfig config, boolean keepsAddress, Set<String> given) {}

  RemoteLimits(Settings settings, Caller caller, @Nullable Earlier earlier) {
    this.settings = settings;
    this.caller = caller;
    this.earlier = earlier;
  }

  /** Refuses text from a remote caller that names a variable which the operator has not offered. */
  public static void checkVariables(Settings settings, Caller caller, String text) {
    new RemoteLimits(settings, caller, null).checkVariables(new SourceConfig(text, Map.of()));
  }

  /** References that the operator wrote may stay where they are. */
  void checkVariables(SourceConfig config) {
    if (!caller.isRemote()) {
      return;
    }
    Map<String, String> written = parts(config);
    if (earlier != null) {
      written.entrySet().removeAll(parts(earlier.config()).entrySet());
    }
    for (String text : written.values()) {
      for (String name : References.namesIn(text)) {
        if (!isOffered(name)) {
          throw new RowkeepException(
              ErrorCode.FORBIDDEN,
              "The server's variable %s cannot be used over HTTP.".formatted(name),
              "Give the value itself, which is stored encrypted, or ask the operator to list the variable in %s."
                  .formatted(Option.REMOTE_VARIABLES.variable()));
        }
      }
    }
  }

  /** How a file that the operator connected is parsed may still be changed. */
  void checkReach(Connector connector, SourceConfig resolved) {
    if (caller.isRemote()
        && connector.reachesThisMachine(resolved)
        && (earlier == null
            || !isSameKind(connector, earlier)
            || !essence(resolved).equals(essence(resolve(earlier.config()))))) {
      throw new RowkeepException(
          ErrorCode.FORBIDDEN,
          "That is a path, a program, a driver or a credential on the server, which cannot be named over HTTP.",
          "Give a link that starts with https://, upload the file, give a bucket its own access key, or add it from the server's command line.");
    }
    if (caller.isRemote()
        && (earlier == null || !resolved.address().equals(resolve(earlier.config()).address()))
        && OwnStore.isAt(resolved.address(), settings)) {
      throw new RowkeepException(
          ErrorCode.FORBIDDEN,
          "That database is Rowkeep's own store, which cannot be made a source over HTTP.",
          "To sync other tables that it holds, add it from the server's command line.");
    }
  }

  void checkDestination(Connector connector, SourceConfig config) {
    if (!caller.isRemote() || earlier == null) {
      return;
    }
    List<String> kept = keptSecrets(earlier, config);
    if (!kept.isEmpty()
        && !connector
            .destination(essence(resolve(config)))
            .equals(connector.destination(essence(resolve(earlier.config()))))) {
      throw new RowkeepException(
          ErrorCode.FORBIDDEN,
          "This change could send a stored secret to someone else.",
          "Give %s again with it, or clear that.".formatted(Words.and(kept)));
    }
  }

  /**
   * The secrets and references that the config has from before, and that the caller may not know.
   */
  private List<String> keptSecrets(Earlier before, SourceConfig config) {
    Map<String, String> shown = parts(before.connection().source().shown());
    Map<String, String> now = parts(config);
    List<String> kept = new ArrayList<>();
    parts(before.config())
        .forEach(
            (name, value) -> {
              boolean isGiven =
                  name.isEmpty() ? !before.keepsAddress() : before.given().contains(name);
              boolean isHidden = !isGiven && !value.equals(shown.get(name));
              boolean isReference = !References.namesIn(value).stream().allMatch(this::isOffered);
              if (value.equals(now.get(name)) && (isHidden || isReference)) {
                kept.add(name.isEmpty() ? "the address" : Words.quote(name));
              }
            });
    return kept;
  }

  /** Rowkeep's own settings hold its keys, so no pattern offers them. */
  private boolean isOffered(String variable) {
    return Stream.of(Option.values()).noneMatch(option -> option.variable().equals(variable))
        && settings.list(Option.REMOTE_VARIABLES).stream()
            .anyMatch(
                entry ->
                    entry.endsWith("*")
                        ? variable.startsWith(entry.substring(0, entry.length() - 1))
                        : variable.equals(entry));
  }

  private SourceConfig resolve(SourceConfig config) {
    return Secrets.resolve(config, caller.environment());
  }

  private static boolean isSameKind(Connector connector, Earlier before) {
    return connector.kind().equals(before.connection().kind());
  }

  /** Without the settings that only say how to parse what was read. */
  private static SourceConfig essence(SourceConfig config) {
    Map<String, String> rest = new TreeMap<>(config.settings());
    Formats.SETTINGS.forEach(setting -> rest.remove(setting.name()));
    return new SourceConfig(config.address(), rest);
  }

  /** The settings, and the address under the empty name. */
  private static Map<String, String> parts(SourceConfig config) {
    Map<String, String> parts = new TreeMap<>(config.settings());
    parts.merge("", config.address(), String::concat);
    return parts;
  }
}
