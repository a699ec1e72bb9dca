package dev.rowkeep.app.cli;

import dev.rowkeep.engine.schedule.Timing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Let a paused connection sync by itself again.",
    footer = {"%nExample:", "  rowkeep resume shop"})
final class ResumeCommand implements Subcommand {
  @Parameters(paramLabel = "NAME", description = "A connection.")
  String name = "";

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    session.engine().schedules().resume(name);
    Timing timing = session.engine().scheduler().timing(name);
    String next = ScheduleWords.nextSync(timing, session.engine().clock().instant());
    json.report(
        session.terminal(),
        timing,
        () -> session.terminal().print("Resumed %s. Next sync: %s.".formatted(name, next)));
    ScheduleWords.warn(session.terminal(), timing);
    return Exit.DONE;
  }
}
