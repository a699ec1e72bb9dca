package dev.rowkeep.engine.schedule.alert;

import dev.rowkeep.engine.base.http.GuardedHttp;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.secret.References;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.encryption.Secrets;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SignedWebhooks;
import dev.rowkeep.spi.SourceConfig;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Adds, lists, tests and removes the places that alerts go to. */
public final class Channels {
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} ._-]{0,99}");

  private final Store store;
  private final Secrets secrets;
  private final Courier courier;
  private final Clock clock;

  /** A target as it was written, and with its {@code ${VARIABLE}} references filled in. */
  public record Targets(Target written, Target resolved) {}

  /** {@code secret} is the signing secret if Rowkeep made one. It is never given out again. */
  public record AddedChannel(Channel channel, @Nullable String secret) {}

  public Channels(Store store, Settings settings, GuardedHttp http, Clock clock) {
    this.store = store;
    this.secrets = new Secrets(settings, store);
    this.courier = new Courier(secrets, http, clock);
    this.clock = clock;
  }

  /** Checks a channel, and looks up its references once and for all. It contacts nothing. */
  public static Targets prepare(String name, Target written, Caller caller) {
    if (!NAME.matcher(name).matches()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A channel's name is up to 100 letters, digits, spaces, dots, dashes and underscores.",
          "Choose a name such as 'ops'.");
    }
    return prepare(written, caller);
  }

  /** The same for a channel that has no name of its own. */
  public static Targets prepare(Target written, Caller caller) {
    Target resolved =
        new Target(
            written.kind(),
            resolve(written.address(), caller),
            resolve(written.secret(), caller),
            written.from(),
            written.to());
    resolved.check();
    return new Targets(written, resolved);
  }

  public AddedChannel add(String name, Target target, Caller caller) {
    String made =
        target.kind() == Target.Kind.WEBHOOK && target.secret().isEmpty()
            ? SignedWebhooks.newSecret()
            : null;
    Targets targets = prepare(name, made == null ? target : target.withSecret(made), caller);
    return store.write(
        sql -> {
          if (ChannelRecord.find(sql, name).isPresent()) {
            throw new RowkeepException(
                ErrorCode.ALREADY_EXISTS,
                "An alert channel named %s exists.".formatted(Words.quote(name)),
                "Remove it first, or choose another name.");
          }
          return new AddedChannel(save(sql, name, targets), made);
        });
  }

  /** Adds a channel, or points an existing one at a new target. */
  public void put(String name, Targets targets) {
    store.change(sql -> save(sql, name, targets));
  }

  public List<Channel> list() {
    return store.read(ChannelRecord::all).stream()
        .filter(ChannelRecord::getsAlerts)
        .map(ChannelRecord::channel)
        .toList();
  }

  /** With its secrets in the clear. */
  public Optional<Targets> reveal(String name) {
    return store.read(sql -> ChannelRecord.find(sql, name)).map(courier::open);
  }

  /** Sends a test alert now, and fails with the reason if it does not get through. */
  public void test(String name) {
    ChannelRecord channel = store.read(sql -> ChannelRecord.get(sql, name));
    Alert.Details details =
        new Alert.Details(
            channel.channel().name(), List.of(), null, "This is a test of Rowkeep's alerts.", "");
    SignedWebhooks.Attempt attempt =
        courier.send(channel, Alert.of("test", clock.instant(), details));
    store.change(sql -> channel.note(sql, attempt));
    Problem problem = attempt.problem();
    if (problem != null) {
      throw new RowkeepException(problem);
    }
  }

  public void remove(String name) {
    store.change(sql -> ChannelRecord.get(sql, name).delete(sql));
  }

  Channel save(Sql sql, String name, Targets targets) {
    Target target = targets.resolved();
    Channel channel = new Channel(name, target.kind(), target.host(), target.to(), true, null);
    long id =
        ChannelRecord.find(sql, name)
            .map(ChannelRecord::id)
            .orElseGet(() -> ConnectionRecords.nextId(sql));
    new ChannelRecord(id, channel, secrets.encrypt(Json.write(targets))).save(sql);
    return channel;
  }

  private static String resolve(String text, Caller caller) {
    for (String variable : References.namesIn(text)) {
      if (caller.isRemote()) {
        throw new RowkeepException(
            ErrorCode.FORBIDDEN,
            "An alert channel cannot use the server's variables over HTTP.",
            "Give the value itself under Settings, Alerts, where it is stored encrypted, or use the command line.");
      }
      if (caller.environment().getOrDefault(variable, "").isEmpty()) {
        throw new RowkeepException(
            ErrorCode.SECRET_UNAVAILABLE,
            "The alert channel uses the environment variable %s, which is not set."
                .formatted(variable),
            "Set it for this command; its value is then stored encrypted.");
      }
    }
    return Secrets.resolve(new SourceConfig(text, Map.of()), caller.environment()).address();
  }
}
