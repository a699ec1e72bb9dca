package dev.rowkeep.engine.manage.configfile;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.history.Retention;
import dev.rowkeep.engine.schedule.alert.Channels;
import dev.rowkeep.engine.schedule.alert.TableWebhooks;
import dev.rowkeep.engine.schedule.alert.Target;
import dev.rowkeep.engine.sync.HistoryRules;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Each table's retention, approval and webhook, where they are not the usual ones. */
public final class PolicySection implements Section<PolicySection.Entry> {
  /** The fields are named like the options of 'rowkeep policy'. */
  record Entry(
      @Nullable Integer keepDays,
      @Nullable Boolean approveAll,
      @Nullable String webhook,
      @Nullable String secret) {}

  private final NamedTables tables;
  private final Retention retention;
  private final TableWebhooks webhooks;

  public PolicySection(NamedTables tables, Retention retention, TableWebhooks webhooks) {
    this.tables = tables;
    this.retention = retention;
    this.webhooks = webhooks;
  }

  @Override
  public String key() {
    return "policies";
  }

  @Override
  public Class<Entry> entryType() {
    return Entry.class;
  }

  @Override
  public String exportedName(String name) {
    return tables.find(name).orElse(name);
  }

  @Override
  public Map<String, Entry> export() {
    Map<String, Entry> entries = new LinkedHashMap<>();
    Set<Long> set = new HashSet<>(retention.tablesWithRules());
    set.addAll(webhooks.tables());
    for (String table : tables.among(set)) {
      HistoryRules rules = retention.rules(table);
      Optional<Target> hook =
          webhooks.reveal(table).map(each -> TargetChoice.shown(owner(table), each.written()));
      if (hook.isPresent() || !rules.equals(HistoryRules.DEFAULT)) {
        entries.put(
            table,
            new Entry(
                rules.keepDays(),
                rules.approveAll(),
                hook.map(Target::address).orElse(null),
                hook.map(Target::secret).orElse(null)));
      }
    }
    return entries;
  }

  @Override
  public List<Step> plan(String table, Entry entry, Caller caller) {
    Optional<String> existing = tables.find(table);
    HistoryRules rules = existing.map(retention::rules).orElse(HistoryRules.DEFAULT);
    Map<String, Runnable> changes = new LinkedHashMap<>();
    Integer days = entry.keepDays();
    if (days != null && days != rules.keepDays()) {
      Retention.check(days);
      boolean deletes = existing.isPresent() && days < rules.keepDays();
      changes.put(
          "Keep the history of %s for %s%s"
              .formatted(
                  table, Words.count(days, "day"), deletes ? ", and delete what is older" : ""),
          () -> retention.set(table, days, null));
    }
    Boolean asks = entry.approveAll();
    if (asks != null && asks != rules.approveAll()) {
      changes.put(
          "%s every sync of %s for approval".formatted(asks ? "Hold" : "Stop holding", table),
          () -> retention.set(table, null, asks));
    }
    newWebhook(existing, table, entry, caller)
        .ifPresent(
            wanted ->
                changes.put("Set the webhook of " + table, () -> webhooks.put(table, wanted)));
    return changes.entrySet().stream()
        .map(change -> tables.step(change.getKey(), table, caller, change.getValue()))
        .toList();
  }

  private Optional<Channels.Targets> newWebhook(
      Optional<String> existing, String table, Entry entry, Caller caller) {
    if (entry.webhook() == null && entry.secret() == null) {
      return Optional.empty();
    }
    if (entry.webhook() == null || entry.secret() == null) {
      throw ConfigYaml.invalid(
          "A webhook and its secret go together.", "Give both, each as a ${VARIABLE}.");
    }
    return TargetChoice.change(
        owner(existing.orElse(table)),
        new Target(Target.Kind.WEBHOOK, entry.webhook(), entry.secret(), "", List.of()),
        existing.flatMap(webhooks::reveal),
        caller,
        filled -> Channels.prepare(filled, caller));
  }

  private static String owner(String table) {
    return "table_" + table;
  }
}
