package dev.rowkeep.app.cli;

import dev.rowkeep.engine.schedule.alert.Channel;
import dev.rowkeep.engine.schedule.alert.Channels;
import dev.rowkeep.engine.schedule.alert.Target;
import dev.rowkeep.spi.Slugs;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "List the channels that hear when a sync fails, is held, misses a column or recovers.",
    subcommands = {AlertsCommand.Add.class, AlertsCommand.Try.class, AlertsCommand.Remove.class},
    footer = {
      "%nExamples:",
      "  rowkeep alerts add team --slack '$${SLACK_URL}'",
      "  rowkeep alerts test team"
    })
final class AlertsCommand implements Subcommand {
  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    List<Channel> channels = session.engine().alertChannels().list();
    json.report(session.terminal(), channels, () -> print(session.terminal(), channels));
    return Exit.DONE;
  }

  private static void print(Terminal terminal, List<Channel> channels) {
    if (channels.isEmpty()) {
      terminal.tell(
          "There are no alert channels yet. 'rowkeep alerts add --help' shows how to make one.");
      return;
    }
    terminal.printTable(
        List.of("Channel", "Kind", "Sends to", "Status"),
        channels.stream()
            .map(
                c ->
                    List.of(
                        c.name(),
                        Slugs.of(c.kind()),
                        c.destination(),
                        (c.on() ? "on" : "off")
                            + (c.problem() == null ? "" : ": " + c.problem().message())))
            .toList());
  }

  @Command(
      name = "add",
      description = "Add a channel.",
      footer = {
        "%nExamples:",
        "  rowkeep alerts add ops --webhook https://example.com/hooks/rowkeep",
        "  rowkeep alerts add mail --smtp smtp://bot@mail.example.com --secret '$${SMTP_PASSWORD}' \\",
        "    --from bot@example.com --to me@example.com"
      })
  static final class Add implements Subcommand {
    @Parameters(paramLabel = "NAME", description = "What to call the channel.")
    String name = "";

    @ArgGroup(multiplicity = "1")
    Address address = new Address();

    @Option(
        names = "--secret",
        paramLabel = "TEXT",
        description =
            "The mail server's password, or a webhook's signing secret if Rowkeep is not to make one.")
    String secret = "";

    @Option(names = "--from", paramLabel = "EMAIL", description = "The sender.")
    String from = "";

    @Option(
        names = "--to",
        paramLabel = "EMAIL",
        description = "A recipient. Repeat it for several.")
    List<String> to = new ArrayList<>();

    @Mixin JsonOption json = new JsonOption();

    @Override
    public int run(Session session) {
      Target.Kind kind =
          address.smtp.isEmpty()
              ? (address.slack.isEmpty() ? Target.Kind.WEBHOOK : Target.Kind.SLACK)
              : Target.Kind.EMAIL;
      Target target =
          new Target(kind, address.webhook + address.slack + address.smtp, secret, from, to);
      Channels.AddedChannel added =
          session.engine().alertChannels().add(name, target, session.caller());
      String made =
          added.secret() == null ? "" : "\nIts signing secret, shown only now: " + added.secret();
      json.report(
          session.terminal(),
          added,
          () ->
              ("Added %1$s. Try it with 'rowkeep alerts test %1$s'.".formatted(name) + made)
                  .lines()
                  .forEach(session.terminal()::print));
      return Exit.DONE;
    }
  }

  static final class Address {
    @Option(
        names = "--webhook",
        paramLabel = "URL",
        description = "Post JSON, signed as Standard Webhooks describes.")
    String webhook = "";

    @Option(
        names = "--slack",
        paramLabel = "URL",
        description = "Post text to an incoming webhook of Slack or the like.")
    String slack = "";

    @Option(
        names = "--smtp",
        paramLabel = "ADDRESS",
        description = "Send email through smtp://user@host:port or smtps://…")
    String smtp = "";
  }

  @Command(name = "test", description = "Send a test alert now.")
  static final class Try implements Subcommand {
    @Parameters(paramLabel = "NAME", description = "A channel.")
    String name = "";

    @Override
    public int run(Session session) {
      session.engine().alertChannels().test(name);
      session.terminal().print("%s took the test alert.".formatted(name));
      return Exit.DONE;
    }
  }

  @Command(
      name = "remove",
      description = "Remove a channel, with the alerts that are waiting for it.")
  static final class Remove implements Subcommand {
    @Parameters(paramLabel = "NAME", description = "A channel.")
    String name = "";

    @Override
    public int run(Session session) {
      session.engine().alertChannels().remove(name);
      session.terminal().print("Removed %s.".formatted(name));
      return Exit.DONE;
    }
  }
}
