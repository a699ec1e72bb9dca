package dev.rowkeep.app.forward;

import dev.rowkeep.engine.connection.Caller;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;
import org.slf4j.LoggerFactory;

/** Runs the commands that other processes forward, since only this one can open the store. */
public final class CommandServer implements AutoCloseable {
  private static final int SECONDS_TO_STOP = 10;

  private final CommandSocket socket;
  private final ServerSocketChannel listener;
  private final Map<String, String> environment;
  private final ToIntFunction<Invocation> commands;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  /** {@code environment} is the server's own. */
  public CommandServer(
      Path home, Map<String, String> environment, ToIntFunction<Invocation> commands) {
    this.environment = environment;
    this.commands = commands;
    this.socket = new CommandSocket(home);
    try {
      this.listener = socket.listen();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    threads.execute(this::accept);
  }

  /** Cancels the commands that are still going. */
  @Override
  public void close() {
    try (listener) {
      socket.delete();
      threads.shutdownNow();
      threads.awaitTermination(SECONDS_TO_STOP, TimeUnit.SECONDS);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void accept() {
    while (listener.isOpen()) {
      try {
        SocketChannel client = listener.accept();
        threads.execute(() -> serve(client));
      } catch (IOException e) {
        LoggerFactory.getLogger(CommandServer.class).debug("No command was taken", e);
      }
    }
  }

  /** Listens while the command runs, and cancels it if the other end goes, as it does on Ctrl-C. */
  private void serve(SocketChannel client) {
    try (MessageChannel wire = new MessageChannel(client)) {
      AskedVariables variables = new AskedVariables(wire, environment);
      Invocation invocation = receive(wire, variables);
      Future<?> running =
          threads.submit(
              () -> {
                try (wire) {
                  wire.send(
                      MessageChannel.Kind.EXIT, Integer.toString(commands.applyAsInt(invocation)));
                }
                return true;
              });
      try {
        while (!running.isDone()) {
          variables.hear(wire.receive());
        }
      } finally {
        running.cancel(true);
        variables.hangUp();
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(CommandServer.class).debug("A forwarded command has ended", e);
    }
  }

  private static Invocation receive(MessageChannel wire, AskedVariables variables)
      throws IOException {
    Path folder = Path.of(wire.receive().text());
    List<String> args = new ArrayList<>();
    Set<MessageChannel.Kind> said = EnumSet.noneOf(MessageChannel.Kind.class);
    while (!said.contains(MessageChannel.Kind.RUN)) {
      MessageChannel.Message message = wire.receive();
      said.add(message.kind());
      if (message.kind() == MessageChannel.Kind.ARGUMENT) {
        args.add(message.text());
      }
    }
    return new Invocation(
        args,
        new Caller(folder, variables),
        wire.stream(MessageChannel.Kind.OUT),
        wire.stream(MessageChannel.Kind.ERR),
        said.contains(MessageChannel.Kind.OUT_IS_SCREEN),
        said.contains(MessageChannel.Kind.ERR_IS_SCREEN));
  }
}
