package dev.rowkeep.app.forward;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;

/** The command line's end: it hands a command to the running server, and relays the answer. */
public final class CommandClient {
  private final MessageChannel wire;

  private CommandClient(MessageChannel wire) {
    this.wire = wire;
  }

  /** Empty when no server is running on this home folder's embedded store. */
  public static Optional<CommandClient> connect(Path home) {
    return new CommandSocket(home).connect().map(MessageChannel::new).map(CommandClient::new);
  }

  /** Gives the command's exit status. */
  public int run(Invocation invocation) {
    try (wire;
        Backlog backlog = new Backlog()) {
      try {
        send(invocation);
        return relay(invocation, backlog);
      } catch (IOException e) {
        throw new RowkeepException(
                ErrorCode.CUT_SHORT,
                "The server stopped while it was running this command.",
                "See how things stand, then run the command again.",
                e)
            .with(Remedy.to(Action.SHOW_CONNECTIONS));
      } finally {
        backlog.drain();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void send(Invocation invocation) throws IOException {
    wire.send(
        MessageChannel.Kind.FOLDER,
        invocation.caller().workingFolder().toAbsolutePath().toString());
    for (String argument : invocation.args()) {
      wire.send(MessageChannel.Kind.ARGUMENT, argument);
    }
    if (invocation.outIsScreen()) {
      wire.send(MessageChannel.Kind.OUT_IS_SCREEN, "");
    }
    if (invocation.errIsScreen()) {
      wire.send(MessageChannel.Kind.ERR_IS_SCREEN, "");
    }
    wire.send(MessageChannel.Kind.RUN, "");
  }

  private int relay(Invocation invocation, Backlog backlog) throws IOException {
    while (true) {
      MessageChannel.Message message = wire.receive();
      switch (message.kind()) {
        case OUT -> backlog.add(message.body(), invocation.out());
        case ERR -> backlog.add(message.body(), invocation.err());
        case VARIABLE -> {
          String value = invocation.caller().environment().get(message.text());
          wire.send(
              value == null ? MessageChannel.Kind.UNSET : MessageChannel.Kind.VALUE,
              value == null ? "" : value);
        }
        default -> {
          return Integer.parseInt(message.text());
        }
      }
    }
  }
}
