package dev.rowkeep.engine.configuration;

import dev.rowkeep.engine.alert.Channel;
import dev.rowkeep.engine.alert.Channels;
import dev.rowkeep.engine.alert.Target;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.secret.References;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Alert channels. A webhook's address counts as a secret, since it often is the only one. */
public final class AlertSection implements Section<AlertSection.Entry> {
  /** {@code secret} is a webhook's signing secret, or the mail server's password. */
  public record Entry(
      Target.@Nullable Kind kind,
      @Nullable String address,
      @Nullable String secret,
      @Nullable String from,
      @Nullable List<String> to) {}

  private final Channels channels;

  public AlertSection(Channels channels) {
    this.channels = channels;
  }

  @Override
  public String key() {
    return "alerts";
  }

  @Override
  public Class<Entry> entryType() {
    return Entry.class;
  }

  @Override
  public Map<String, Entry> export() {
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (Channel channel : channels.list()) {
      channels
          .reveal(channel.name())
          .map(targets -> shown(channel.name(), targets.written()))
          .ifPresent(
              shown ->
                  entries.put(
                      channel.name(),
                      new Entry(
                          shown.kind(),
                          shown.address(),
                          shown.secret().isEmpty() ? null : shown.secret(),
                          shown.from().isEmpty() ? null : shown.from(),
                          shown.to().isEmpty() ? null : shown.to())));
    }
    return entries;
  }

  @Override
  public List<Step> plan(String name, Entry entry, Caller caller) {
    if (entry.kind() == null
        || entry.address() == null
        || (entry.kind() == Target.Kind.WEBHOOK && entry.secret() == null)) {
      throw ConfigYaml.invalid(
          "A channel needs a kind and an address, and a webhook its secret too.",
          "The kinds are webhook, slack and email.");
    }
    Target given =
        new Target(
            entry.kind(),
            entry.address(),
            Objects.requireNonNullElse(entry.secret(), ""),
            Objects.requireNonNullElse(entry.from(), ""),
            Objects.requireNonNullElse(entry.to(), List.of()));
    if (!given.equals(shown(name, given))) {
      throw Placeholders.writtenOut(
          Placeholders.isByReference(given.secret()) ? "address" : "secret");
    }
    Optional<Channels.Targets> stored = channels.reveal(name);
    Channels.Targets wanted =
        stored
            .map(old -> merged(name, given, old, caller))
            .orElseGet(() -> Channels.prepare(name, given, caller));
    if (stored.map(Channels.Targets::resolved).equals(Optional.of(wanted.resolved()))) {
      return List.of();
    }
    return List.of(
        new Step(
            (stored.isEmpty() ? "Add" : "Change") + " the alert channel " + name,
            () -> channels.put(name, wanted)));
  }

  /** A stored secret stays only while it goes to the same address. */
  private static Channels.Targets merged(
      String name, Target given, Channels.Targets stored, Caller caller) {
    Target exported = shown(name, stored.written());
    boolean keepsAddress =
        given.kind() == exported.kind()
            && Placeholders.keepsStored(given.address(), exported.address(), caller);
    boolean keepsSecret =
        (keepsAddress || given.address().equals(stored.resolved().address()))
            && Placeholders.keepsStored(given.secret(), exported.secret(), caller);
    Target filled =
        new Target(
            given.kind(),
            keepsAddress ? References.asLiteral(stored.resolved().address()) : given.address(),
            keepsSecret ? References.asLiteral(stored.resolved().secret()) : given.secret(),
            given.from(),
            given.to());
    return new Channels.Targets(given, Channels.prepare(name, filled, caller).resolved());
  }

  private static Target shown(String name, Target written) {
    String owner = "alert_" + name;
    return new Target(
        written.kind(),
        written.kind() == Target.Kind.EMAIL
            ? written.address()
            : Placeholders.shown(written.address(), owner, "url"),
        Placeholders.shown(written.secret(), owner, "secret"),
        written.from(),
        written.to());
  }
}
