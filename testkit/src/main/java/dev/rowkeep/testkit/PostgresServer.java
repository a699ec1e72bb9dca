package dev.rowkeep.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A real PostgreSQL server, in a time zone that is neither UTC nor the tests'. */
public final class PostgresServer {
  public static final String USER = "tester";
  public static final String PASSWORD = "pg-test-secret";

  private static @Nullable PostgresServer shared;

  private final ServerProcess process;
  private final String program;
  private final AtomicInteger databases = new AtomicInteger();

  private PostgresServer(String initdb) throws IOException {
    process = new ServerProcess("postgres");
    Files.writeString(process.folder().resolve("password"), PASSWORD);
    process.prepare(
        initdb,
        "--pgdata=data",
        "--username=" + USER,
        "--pwfile=password",
        "--auth=md5",
        "--encoding=UTF8",
        "--no-locale",
        "--no-sync");
    program = Path.of(initdb).toRealPath().resolveSibling("postgres").toString();
    start();
  }

  /** Starts it again after {@link #shutDown} or {@link #crash}. */
  public void start() throws IOException {
    start("logical");
  }

  public void start(String walLevel) throws IOException {
    process.start(
        database("postgres"),
        program,
        "-Ddata",
        "--port=" + process.port(),
        "--listen_addresses=127.0.0.1",
        "--unix_socket_directories=",
        "--dynamic_shared_memory_type=mmap",
        "--timezone=Asia/Kathmandu",
        "--ssl=on",
        "--ssl_cert_file=../cert.pem",
        "--ssl_key_file=../key.pem",
        "--fsync=off",
        "--synchronous_commit=off",
        "--wal_level=" + walLevel,
        "--max_replication_slots=50",
        "--wal_writer_delay=10ms",
        "--full_page_writes=off");
  }

  /** The one server of this JVM. Skips the calling test when PostgreSQL is not installed. */
  public static synchronized PostgresServer shared() {
    if (shared == null) {
      shared = own();
    }
    return shared;
  }

  /** A server for a test that stops it. */
  public static PostgresServer own() {
    try {
      String install = "PostgreSQL (apt-get install postgresql)";
      return new PostgresServer(ServerProcess.find("initdb", debianFolders(), install));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends its sessions and stops in good order. */
  public void shutDown() throws IOException {
    process.signal("INT");
  }

  /** Stops at once. Only commits made with synchronous_commit on are sure to survive. */
  public void crash() throws IOException {
    process.signal("QUIT");
  }

  /** While it is stopped: copies its files, for {@link #restoreDisk}. */
  public void saveDisk() throws IOException {
    process.prepare("cp", "-a", "data", "saved");
  }

  public void restoreDisk() throws IOException {
    process.prepare("sh", "-c", "rm -r data && mv saved data");
  }

  /** A new database; {@link #USER} is a superuser. */
  public TestDatabase newDatabase() {
    String name = "test" + databases.incrementAndGet();
    database("postgres").run("CREATE DATABASE " + name);
    return database(name);
  }

  /** Hundreds of databases left to the end would take gigabytes, and long to delete. */
  public void drop(TestDatabase database) {
    String name = database.address().substring(database.address().lastIndexOf('/') + 1);
    database("postgres").run("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)");
  }

  /** All of a database as SQL, which {@link TestDatabase#run} takes. */
  public String dump(TestDatabase database) {
    String pgDump = Path.of(program).resolveSibling("pg_dump").toString();
    try {
      Process dump =
          new ProcessBuilder(
                  pgDump, "--inserts", "--no-owner", "--no-privileges", database.address())
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      String script = new String(dump.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      if (dump.onExit().join().exitValue() != 0) {
        throw new IOException("pg_dump failed");
      }
      // Only psql knows the first two, and only a new server the third.
      return script.replaceAll("(?m)^(\\\\(un)?restrict|SET transaction_timeout) .*\\n", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The server's self-signed certificate as PEM text; it names only 127.0.0.1. */
  public String certificate() {
    return process.certificate();
  }

  private TestDatabase database(String name) {
    return new TestDatabase(
        "postgresql://%s:%s@127.0.0.1:%d/%s".formatted(USER, PASSWORD, process.port(), name));
  }

  private static List<Path> debianFolders() throws IOException {
    Path versions = Path.of("/usr/lib/postgresql");
    if (!Files.isDirectory(versions)) {
      return List.of();
    }
    try (Stream<Path> folders = Files.list(versions)) {
      return folders.sorted(Comparator.reverseOrder()).map(each -> each.resolve("bin")).toList();
    }
  }
}
