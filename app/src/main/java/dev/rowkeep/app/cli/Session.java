package dev.rowkeep.app.cli;

import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.schedule.Scheduler;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.SyncRequest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one command has to work with. The store is opened only if the command asks for it. */
final class Session implements AutoCloseable {
  private final Caller caller;
  private final Terminal terminal;
  private final Clock clock;
  private final Supplier<Engine> opener;
  private final Consumer<Engine> closer;
  private final Cli cli;
  private @Nullable Engine engine;
  private @Nullable Object markAtStart;

  Session(
      Cli cli,
      Caller caller,
      Terminal terminal,
      Clock clock,
      Supplier<Engine> opener,
      Consumer<Engine> closer) {
    this.cli = cli;
    this.closer = closer;
    this.caller = caller;
    this.terminal = terminal;
    this.clock = clock;
    this.opener = opener;
  }

  Cli cli() {
    return cli;
  }

  Caller caller() {
    return caller;
  }

  Terminal terminal() {
    return terminal;
  }

  /** "5 minutes ago". */
  String ago(Instant time) {
    return Words.ago(Duration.between(time, clock.instant()));
  }

  /** Runs a command and then, once it has reported, all that follows the runs that it made. */
  int run(Subcommand command) {
    int status = command.run(this);
    if (engine != null) {
      engine
          .followUps()
          .syncMadeTables(
              !engine.changeMark().equals(markAtStart), run -> RunReport.tell(terminal, run));
      engine
          .followUps()
          .carryOut(
              caller.environment(),
              problem -> terminal.tell("Warning: an alert was not delivered. " + problem.message()),
              batch -> {
                terminal.tell(batch.template() + ": " + batch.sentence());
                RenderCommand.advise(terminal, batch);
              });
    }
    return status;
  }

  /** Syncs behind a progress bar. A null stream means every one that is on. */
  Run sync(String connection, @Nullable String stream, Set<SyncRequest.Flag> flags) {
    Scheduler scheduler = engine().scheduler();
    try (ProgressBar bar = new ProgressBar(terminal, connection)) {
      return scheduler.sync(new SyncRequest(connection, stream, flags, caller.environment(), bar));
    }
  }

  Engine engine() {
    if (engine == null) {
      engine = opener.get();
      markAtStart = engine.changeMark();
    }
    return engine;
  }

  @Override
  public void close() {
    if (engine != null) {
      closer.accept(engine);
      engine = null;
    }
  }
}
