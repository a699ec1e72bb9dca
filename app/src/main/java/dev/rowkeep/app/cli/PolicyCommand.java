package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.history.Retention;
import dev.rowkeep.engine.schedule.alert.Channel;
import dev.rowkeep.engine.schedule.alert.TableWebhooks;
import dev.rowkeep.engine.sync.HistoryRules;
import dev.rowkeep.spi.Slugs;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Show or set how long a table's history is kept, whether its syncs need approval, and its webhook.",
    footer = {"%nExample:", "  rowkeep policy shop --keep-days 365 --approve-all on"})
final class PolicyCommand implements Subcommand {
  private enum Switch {
    ON,
    OFF
  }

  /** {@code webhook} is its host, and {@code secret} is there only when it has just been made. */
  private record Policy(
      int keepDays, boolean approveAll, @Nullable String webhook, @Nullable String secret) {}

  @Mixin TableArgument table = new TableArgument();

  @Option(
      names = "--keep-days",
      paramLabel = "N",
      description = "How long replaced rows are kept. It starts at 90.")
  @Nullable Integer keepDays;

  @Option(
      names = "--approve-all",
      paramLabel = "on|off",
      description = "Whether every sync that changes it is held.")
  @Nullable String approveAll;

  @Option(
      names = "--webhook",
      paramLabel = "URL",
      description = "Where to announce each run that changes it; '' removes that.")
  @Nullable String webhook;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Retention retention = session.engine().retention();
    Boolean asks =
        approveAll == null
            ? null
            : Slugs.parse(Switch.class, approveAll, "value of --approve-all") == Switch.ON;
    HistoryRules rules =
        keepDays == null && asks == null
            ? retention.rules(table.name)
            : retention.set(table.name, keepDays, asks);
    TableWebhooks webhooks = session.engine().tableWebhooks();
    String secret = null;
    if ("".equals(webhook)) {
      webhooks.remove(table.name);
    } else if (webhook != null) {
      secret = webhooks.set(table.name, webhook, "", session.caller()).secret();
    }
    Optional<Channel> channel = webhooks.find(table.name);
    Policy policy =
        new Policy(
            rules.keepDays(), rules.approveAll(), channel.map(Channel::host).orElse(null), secret);
    json.report(session.terminal(), policy, () -> print(session.terminal(), policy));
    channel
        .map(Channel::problem)
        .ifPresent(
            problem ->
                session
                    .terminal()
                    .tell("Warning: the webhook's last call failed. " + problem.message()));
    return Exit.DONE;
  }

  private static void print(Terminal terminal, Policy policy) {
    terminal.print("History is kept for %s.".formatted(Words.count(policy.keepDays(), "day")));
    terminal.print(
        policy.approveAll() ? "Every sync needs approval." : "Only the guard holds a sync.");
    if (policy.webhook() != null) {
      terminal.print("Runs that change it are announced to %s.".formatted(policy.webhook()));
    }
    if (policy.secret() != null) {
      terminal.print("The signing secret, which is not shown again: " + policy.secret());
    }
  }
}
