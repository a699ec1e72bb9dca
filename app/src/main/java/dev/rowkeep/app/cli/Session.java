package dev.rowkeep.app.cli;

import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Caller;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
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

  Engine engine() {
    if (engine == null) {
      engine = opener.get();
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
