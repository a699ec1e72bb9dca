package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.secret.Redactor;
import dev.rowkeep.engine.base.secret.SealedSource;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.RemoteLimits;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.encryption.Secrets;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.render.Blueprint;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Renderer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;

/** The installed renderers, and the keeping of their settings. */
public final class Renderers {
  private final List<Renderer> all;
  private final Secrets secrets;
  private final Http http;
  private final Settings operator;

  /** Settings that a renderer has accepted. */
  record Inspected(SealedSource sealed, String design, Blueprint blueprint) {}

  /** A template's maker, with what takes its secrets out of messages. */
  record Opened(Maker maker, Redactor redactor) {}

  Renderers(List<Renderer> all, Settings settings, Store store, Http http) {
    this.all = all;
    this.secrets = new Secrets(settings, store);
    this.http = http;
    this.operator = settings;
  }

  /** Those that can be chosen over HTTP. */
  public List<Renderer> offered() {
    return all.stream().filter(renderer -> !offeredSettings(renderer).isEmpty()).toList();
  }

  /** The settings that can be given over HTTP. */
  public static List<Setting> offeredSettings(Renderer renderer) {
    Set<String> reserved = renderer.operatorSettings();
    return renderer.settings().stream()
        .filter(
            setting -> !reserved.contains(setting.name()) && !reserved.contains(renderer.kind()))
        .toList();
  }

  public Renderer get(String kind) {
    return all.stream()
        .filter(renderer -> renderer.kind().equals(kind))
        .findAny()
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.NOT_FOUND,
                    "No renderer of the kind %s is installed.".formatted(Words.quote(kind)),
                    "The kinds are %s.".formatted(kinds())));
  }

  /** The templates that a service offers, with a label for each. */
  public Map<String, String> choices(String kind, Map<String, String> settings, Caller caller) {
    Renderer renderer = get(kind);
    requireAllowed(renderer, Map.of(), settings, caller);
    return redacting(
        renderer, settings, caller.environment(), resolved -> renderer.choices(resolved, http));
  }

  /** The one whose main setting is given. */
  public Renderer chosenBy(Map<String, String> settings) {
    List<Renderer> named = all.stream().filter(r -> settings.containsKey(r.kind())).toList();
    if (named.size() != 1) {
      throw new RowkeepException(
              ErrorCode.INVALID_ARGUMENT,
              "A template makes one kind of thing, and %s chosen."
                  .formatted(named.isEmpty() ? "none was" : "several were"),
              "Give one of the settings %s.".formatted(kinds()))
          .with(Remedy.repeatWith("file", null));
    }
    return named.get(0);
  }

  Optional<Renderer.TextCheck> textCheck(Template template) {
    return all.stream()
        .filter(renderer -> renderer.kind().equals(template.kind()))
        .findAny()
        .flatMap(renderer -> renderer.textCheck(template.settings().shown().settings()));
  }

  boolean is(Template template, Renderer.Trait trait) {
    return all.stream()
        .anyMatch(r -> r.kind().equals(template.kind()) && r.traits().contains(trait));
  }

  /** The settings with their secrets in the clear, and their references as written. */
  Map<String, String> reveal(Template template) {
    return secrets.unseal(template.settings()).settings();
  }

  Inspected inspect(
      Renderer renderer, Map<String, String> earlier, Map<String, String> given, Caller caller) {
    requireAllowed(renderer, earlier, given, caller);
    Map<String, String> settings = new TreeMap<>(earlier);
    settings.putAll(given);
    settings.values().removeIf(String::isEmpty);
    if (!settings.containsKey(renderer.kind())) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The template's '%s' is empty.".formatted(renderer.kind()),
          renderer.settings().get(0).help());
    }
    Blueprint blueprint =
        redacting(
            renderer,
            settings,
            caller.environment(),
            resolved -> renderer.inspect(resolved, http, caller.workingFolder()));
    settings.putAll(blueprint.added());
    byte[] design = (renderer.kind() + "\n" + blueprint.design()).getBytes(StandardCharsets.UTF_8);
    return new Inspected(
        secrets.seal(new SourceConfig("", settings), renderer.settings()),
        UUID.nameUUIDFromBytes(design).toString(),
        blueprint);
  }

  Opened open(Template template, Map<String, String> environment) {
    Renderer renderer = get(template.kind());
    Map<String, String> written = reveal(template);
    Map<String, String> resolved = resolve(renderer, written, environment);
    return new Opened(renderer.open(resolved, http), redactor(renderer, written, resolved));
  }

  private static <T> T redacting(
      Renderer renderer,
      Map<String, String> written,
      Map<String, String> environment,
      Function<Map<String, String>, T> action) {
    Map<String, String> resolved = resolve(renderer, written, environment);
    try {
      return action.apply(resolved);
    } catch (RowkeepException e) {
      Problem safe = redactor(renderer, written, resolved).redact(e.problem());
      throw new RowkeepException(safe);
    }
  }

  /** In a template's text or a command, {@code ${NAME}} belongs to some other language. */
  private static Map<String, String> resolve(
      Renderer renderer, Map<String, String> written, Map<String, String> environment) {
    Map<String, String> resolved = new TreeMap<>(written);
    for (Setting setting : renderer.settings()) {
      if (setting.kind() != Setting.Kind.FILE
          && !renderer.operatorSettings().contains(setting.name())) {
        resolved.computeIfPresent(
            setting.name(),
            (name, value) ->
                Secrets.resolve(new SourceConfig(value, Map.of()), environment).address());
      }
    }
    return resolved;
  }

  private static Redactor redactor(
      Renderer renderer, Map<String, String> written, Map<String, String> resolved) {
    return Redactor.of(
        new SourceConfig("", written), new SourceConfig("", resolved), renderer.settings());
  }

  /** Refuses unknown settings, and those that this caller may not change. */
  public void requireAllowed(
      Renderer renderer, Map<String, String> earlier, Map<String, String> given, Caller caller) {
    for (Map.Entry<String, String> entry : given.entrySet()) {
      String name = entry.getKey();
      Setting setting =
          renderer.settings().stream()
              .filter(known -> known.name().equals(name))
              .findAny()
              .orElseThrow(
                  () ->
                      new RowkeepException(
                          ErrorCode.INVALID_ARGUMENT,
                          "A %s template has no setting %s."
                              .formatted(renderer.kind(), Words.quote(name)),
                          "Leave it out. For another kind of output, add another template."));
      if (!caller.isRemote() || entry.getValue().equals(earlier.getOrDefault(name, ""))) {
        continue;
      }
      if (!offeredSettings(renderer).contains(setting)) {
        throw new RowkeepException(
            ErrorCode.FORBIDDEN,
            "Only the operator can set %s on a %s template."
                .formatted(Words.quote(name), renderer.kind()),
            "Use the server's command line, or its config file.");
      }
      if (setting.kind() != Setting.Kind.FILE) {
        RemoteLimits.checkVariables(operator, caller, entry.getValue());
      }
    }
  }

  private String kinds() {
    return Words.quoteAll(all.stream().map(Renderer::kind).toList());
  }
}
