package dev.rowkeep.app;

import com.sun.net.httpserver.HttpServer;
import dev.rowkeep.app.cli.Cli;
import dev.rowkeep.app.cli.Terminal;
import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.spool.Folders;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Plays the everyday commands in a throwaway home folder. The launcher runs it once after a build
 * to record a class-data archive, which makes every later start quicker.
 */
public final class Rehearsal {
  private static final List<String> COMMANDS =
      List.of(
          "--help",
          "add t URL --key id",
          "sync t --json",
          "sync t",
          "rows t",
          "rows t --format json",
          "columns t --json",
          "status",
          "runs t",
          "remove t --yes");

  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    AtomicInteger version = new AtomicInteger();
    HttpServer origin =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    origin.createContext(
        "/",
        exchange -> {
          String csv =
              "id,price,day\n1,%1$d.50,2024-02-29\n%1$d0,3,\n".formatted(version.incrementAndGet());
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(csv.getBytes(StandardCharsets.UTF_8));
          exchange.close();
        });
    origin.start();
    Path home = Files.createTempDirectory("rowkeep");
    try {
      Caller caller =
          new Caller(
              home, Map.of("ROWKEEP_HOME", home.toString(), "ROWKEEP_ALLOW_HOSTS", "127.0.0.1"));
      Terminal silent =
          new Terminal(
              OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false, false);
      String url = "http://127.0.0.1:%d/data.csv".formatted(origin.getAddress().getPort());
      for (String command : COMMANDS) {
        new Cli(BuiltInConnectors.all(), Clock.systemUTC())
            .run(List.of(command.replace("URL", url).split(" ")), caller, silent);
      }
    } finally {
      origin.stop(0);
      Folders.delete(home);
    }
    System.exit(0);
  }
}
