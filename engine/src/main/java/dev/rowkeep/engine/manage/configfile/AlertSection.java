package dev.rowkeep.engine.manage.configfile;

import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.schedule.alert.Channel;
import dev.rowkeep.engine.schedule.alert.Channels;
import dev.rowkeep.engine.schedule.alert.Target;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
          .map(targets -> TargetChoice.shown("alert_" + channel.name(), targets.written()))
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
    return TargetChoice.change(
            "alert_" + name,
            given,
            channels.reveal(name),
            caller,
            filled -> Channels.prepare(name, filled, caller))
        .map(
            wanted ->
                new Step(
                    (channels.reveal(name).isEmpty() ? "Add" : "Change")
                        + " the alert channel "
                        + name,
                    () -> channels.put(name, wanted)))
        .stream()
        .toList();
  }
}
