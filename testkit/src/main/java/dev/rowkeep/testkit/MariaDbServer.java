package dev.rowkeep.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A real MariaDB server, in a time zone that is neither UTC nor the tests'. */
public final class MariaDbServer {
  public static final String USER = "tester";
  public static final String PASSWORD = "maria-test-secret";

  private static @Nullable MariaDbServer shared;

  private final ServerProcess process;
  private final AtomicInteger databases = new AtomicInteger();

  private MariaDbServer(String mariadbd) throws IOException {
    process = new ServerProcess("mariadb");
    Path folder = process.folder();
    Path data = folder.resolve("data");
    String smallLog = "--innodb-log-file-size=8M";
    process.prepare(
        find("mariadb-install-db"),
        "--no-defaults",
        "--datadir=" + data,
        "--skip-test-db",
        smallLog);
    Files.writeString(
        folder.resolve("init.sql"),
        "GRANT ALL ON *.* TO '%s'@'127.0.0.1' IDENTIFIED BY '%s' WITH GRANT OPTION;\n"
            .formatted(USER, PASSWORD));
    process.start(
        database("mysql"),
        mariadbd,
        "--no-defaults",
        "--datadir=" + data,
        "--socket=" + folder.resolve("socket"),
        "--init-file=" + folder.resolve("init.sql"),
        "--port=" + process.port(),
        "--bind-address=127.0.0.1",
        "--skip-name-resolve",
        "--character-set-server=utf8mb4",
        "--default-time-zone=+05:45",
        "--innodb-flush-log-at-trx-commit=0",
        "--ssl-cert=" + folder.resolve("cert.pem"),
        "--ssl-key=" + folder.resolve("key.pem"),
        "--debug-no-sync",
        smallLog);
  }

  /** The one server of this JVM. Skips the calling test when MariaDB is not installed. */
  public static synchronized MariaDbServer shared() {
    if (shared == null) {
      try {
        shared = new MariaDbServer(find("mariadbd"));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return shared;
  }

  /** A new database; {@link #USER} has every privilege. */
  public TestDatabase newDatabase() {
    String name = "test" + databases.incrementAndGet();
    database("mysql").run("CREATE DATABASE " + name);
    return database(name);
  }

  /** The server's self-signed certificate as PEM text; it names only 127.0.0.1. */
  public String certificate() {
    return process.certificate();
  }

  private TestDatabase database(String name) {
    return new TestDatabase(
        "mysql://%s:%s@127.0.0.1:%d/%s".formatted(USER, PASSWORD, process.port(), name));
  }

  private static String find(String program) {
    return ServerProcess.find(
        program, List.of(Path.of("/usr/sbin")), "MariaDB (apt-get install mariadb-server)");
  }
}
