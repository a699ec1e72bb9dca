package dev.rowkeep.testkit;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server in a temporary folder, on a free loopback port, until the JVM exits. */
final class ServerProcess {
  /** Database servers refuse to run as root. */
  static final boolean AS_ROOT = "root".equals(System.getProperty("user.name"));

  private final Path folder;
  private final int port;
  private final TestCertificate tls;
  private volatile @Nullable Process server;

  ServerProcess(String name) throws IOException {
    folder = Files.createTempDirectory("rowkeep-" + name);
    tls = TestCertificate.create(folder);
    Files.writeString(folder.resolve("cert.pem"), tls.certificate());
    Path key = Files.writeString(folder.resolve("key.pem"), tls.key());
    Files.setPosixFilePermissions(
        key, Set.of(java.nio.file.attribute.PosixFilePermission.OWNER_READ));
    if (AS_ROOT) {
      var nobody =
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
      Files.setOwner(folder, nobody);
      Files.setOwner(key, nobody);
    }
    port = freePorts(1).get(0);
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
  }

  /** Throws until the server is ready. */
  interface Probe {
    void check() throws IOException, SQLException;
  }

  static List<Integer> freePorts(int count) throws IOException {
    // Each stays open until all are chosen, so that they differ.
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      List<Integer> ports = count == 1 ? new ArrayList<>() : freePorts(count - 1);
      ports.add(probe.getLocalPort());
      return ports;
    }
  }

  /** Looks in the given folders and then on PATH; skips the test when the program is in none. */
  static String find(String program, List<Path> folders, String install) {
    Stream<Path> path =
        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator)).map(Path::of);
    return Stream.concat(folders.stream(), path)
        .map(folder -> folder.resolve(program))
        .filter(Files::isExecutable)
        .findFirst()
        .map(Path::toString)
        .orElseGet(() -> abort("Skipped: %s is missing. Install %s.".formatted(program, install)));
  }

  Path folder() {
    return folder;
  }

  String certificate() {
    return tls.certificate();
  }

  int port() {
    return port;
  }

  /** Runs a setup command to its end. */
  void prepare(String... command) throws IOException {
    prepare(unprivileged(command));
  }

  void prepare(List<String> command) throws IOException {
    if (launch(command).onExit().join().exitValue() != 0) {
      throw new IOException(command + " failed: " + log());
    }
  }

  /** Starts a database server and waits until {@code probe} takes a connection. */
  void start(TestDatabase probe, String... command) throws IOException {
    start(() -> probe.connect().close(), unprivileged(command));
  }

  void start(Probe probe, List<String> command) throws IOException {
    Process started = launch(command);
    server = started;
    Instant deadline = Instant.now().plusSeconds(60);
    while (true) {
      try {
        probe.check();
        return;
      } catch (IOException | SQLException e) {
        if (!started.isAlive() || Instant.now().isAfter(deadline)) {
          throw new IOException(command + " did not start: " + log(), e);
        }
        LockSupport.parkNanos(50_000_000);
      }
    }
  }

  /** Sends a signal such as INT, and waits for the server to end. */
  void signal(String name) throws IOException {
    Process running = Objects.requireNonNull(server);
    new ProcessBuilder("sh", "-c", "kill -%s %d".formatted(name, running.pid())).start();
    running.onExit().join();
  }

  static List<String> unprivileged(String... command) {
    List<String> line = new ArrayList<>();
    if (AS_ROOT) {
      line.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
    }
    line.addAll(List.of(command));
    return line;
  }

  private Process launch(List<String> command) throws IOException {
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start();
  }

  private String log() throws IOException {
    return Files.readString(folder.resolve("log"));
  }

  private void stop() {
    Process running = server;
    if (running != null) {
      // The data is thrown away, so there is no need to wait for a tidy shutdown.
      List<ProcessHandle> children = running.descendants().toList();
      running.destroyForcibly().onExit().join();
      children.forEach(ProcessHandle::destroyForcibly);
    }
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
