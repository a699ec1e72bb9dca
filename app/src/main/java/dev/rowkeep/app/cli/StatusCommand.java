package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.NewStreams;
import dev.rowkeep.engine.manage.status.Statuses;
import dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus;
import dev.rowkeep.engine.manage.status.Statuses.StreamStatus;
import dev.rowkeep.engine.manage.status.Verdict;
import dev.rowkeep.engine.sync.log.ChangeLogs;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Show how all connections stand, or one in full.",
    footer = {
      "%nExamples:",
      "  rowkeep status",
      "  rowkeep status shop",
      "  rowkeep status --check"
    })
final class StatusCommand implements Subcommand {
  static final String NO_CONNECTIONS =
      "There are no connections yet. Make one with 'rowkeep add NAME SOURCE'.";

  @Parameters(arity = "0..1", paramLabel = "NAME", description = "A connection.")
  @Nullable String name;

  @Option(
      names = "--check",
      description =
          "Exit with 1 if a connection has failed or is overdue, and with 3 if one is held.")
  boolean check;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Statuses statuses = session.engine().statuses();
    List<ConnectionStatus> shown = name == null ? statuses.all() : List.of(statuses.of(name));
    if (name == null) {
      json.report(session.terminal(), shown, () -> printAll(session, shown));
    } else {
      json.report(session.terminal(), shown.get(0), () -> printOne(session, shown.get(0)));
    }
    for (ConnectionStatus each : shown) {
      NewStreams.warning(each.connection(), each.newStreams())
          .map(warning -> warning.withMessage(each.connection() + ": " + warning.message()))
          .ifPresent(session.terminal()::warn);
    }
    if (shown.stream().anyMatch(each -> each.timing().lacksScheduler())) {
      session.terminal().tell(ScheduleWords.NO_SCHEDULER);
    }
    return check ? Exit.of(shown, session.engine().clock().instant()) : Exit.DONE;
  }

  private static void printAll(Session session, List<ConnectionStatus> all) {
    if (all.isEmpty()) {
      session.terminal().tell(NO_CONNECTIONS);
      return;
    }
    session
        .terminal()
        .printTable(
            List.of("Connection", "Kind", "Status", "Rows", "Last sync", "Next sync", "Problem"),
            all.stream()
                .map(
                    c ->
                        List.of(
                            c.connection(),
                            c.kind(),
                            state(c),
                            Words.number(c.rows()),
                            lastSync(session, c),
                            nextSync(session, c),
                            c.verdict().reason()))
                .toList());
  }

  private static void printOne(Session session, ConnectionStatus status) {
    Terminal terminal = session.terminal();
    terminal.print("%s: %s".formatted(status.connection(), state(status)));
    terminal.print("  Source:    %s (%s)".formatted(status.source(), status.kind()));
    status.settled().forEach((what, value) -> terminal.print("  Found:     " + what + " " + value));
    Long log = status.logMegabytes();
    if (log != null) {
      terminal.print("  Log:       " + ChangeLogs.kept(log));
    }
    terminal.print("  Schedule:  " + ScheduleWords.schedule(status.timing()));
    terminal.print("  Last sync: " + lastSync(session, status));
    terminal.print("  Next sync: " + nextSync(session, status));
    Problem problem = status.problem();
    if (problem != null) {
      terminal.print("  Problem:   " + problem.message() + " " + problem.fix());
      printRemedies(terminal, problem.remedies(), problem.subject());
    }
    for (StreamStatus stream : status.streams()) {
      terminal.print("");
      terminal.print(
          "%s -> %s: %s, %s orphaned%s"
              .formatted(
                  stream.stream(),
                  stream.table(),
                  Words.count(stream.rows(), "row"),
                  Words.number(stream.orphaned()),
                  stream.detached() ? " (detached)" : stream.on() ? "" : " (off)"));
      terminal.print(
          "  Mode:      %s, %s%s%s"
              .formatted(
                  Slugs.of(stream.mode()),
                  stream.key().isEmpty() ? "no key" : "key " + Words.quoteAll(stream.key()),
                  stream.cursor() == null ? "" : ", cursor " + Words.quote(stream.cursor()),
                  stream.guard() ? "" : ", guard off"));
      if (stream.dialect() != null) {
        terminal.print("  Read as:   " + stream.dialect());
      }
      if (stream.last() != null) {
        terminal.print("  Last sync: " + stream.last().sentence());
      }
      for (Warning warning : stream.warnings()) {
        terminal.print("  Warning:   " + warning.message());
        printRemedies(terminal, warning.remedies(), warning.subject());
      }
    }
  }

  private static void printRemedies(Terminal terminal, List<Remedy> remedies, Subject subject) {
    terminal
        .commands()
        .lines(remedies, subject)
        .forEach(line -> terminal.print(" ".repeat(15) + line));
  }

  private static String state(ConnectionStatus status) {
    return status.status() == Statuses.State.OK && status.verdict().level() != Verdict.Level.GOOD
        ? status.verdict().label().toLowerCase(Locale.ROOT)
        : Slugs.of(status.status()).replace('-', ' ');
  }

  private static String nextSync(Session session, ConnectionStatus status) {
    return ScheduleWords.nextSync(status.timing(), session.engine().clock().instant());
  }

  private static String lastSync(Session session, ConnectionStatus status) {
    return status.lastSync() == null ? "never" : session.ago(status.lastSync());
  }
}
