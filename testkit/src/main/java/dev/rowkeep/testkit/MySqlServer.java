package dev.rowkeep.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A real MySQL 8 or MariaDB server that logs its changes as rows, in a time zone that is neither
 * UTC nor the tests'.
 */
public final class MySqlServer {
  public static final String USER = "tester";
  public static final String PASSWORD = "maria-test-secret";

  /** Whose server it is. */
  public enum Maker {
    MARIADB,
    MYSQL
  }

  private static final Map<Maker, MySqlServer> SHARED = new EnumMap<>(Maker.class);

  private final ServerProcess process;
  private final List<String> command = new ArrayList<>();
  private final AtomicInteger databases = new AtomicInteger();

  private MySqlServer(Maker maker) throws IOException {
    String program = maker == Maker.MYSQL ? findMySql() : findMariaDb("mariadbd");
    process = new ServerProcess("mysql");
    Path folder = process.folder();
    String data = "--datadir=" + folder.resolve("data");
    command.addAll(List.of(program, "--no-defaults", data));
    if (ServerProcess.AS_ROOT) {
      // No other user may be able to reach the folder that the program is in.
      command.add("--user=root");
    }
    if (maker == Maker.MYSQL) {
      command.addAll(
          List.of(
              "--innodb-redo-log-capacity=8M",
              "--innodb-doublewrite=OFF",
              "--innodb-flush-method=nosync",
              "--performance-schema=OFF",
              "--auto-generate-certs=OFF",
              "--sha256-password-auto-generate-rsa-keys=OFF"));
      process.prepare(Stream.concat(command.stream(), Stream.of("--initialize-insecure")).toList());
      command.add("--mysqlx=OFF");
    } else {
      String smallLog = "--innodb-log-file-size=8M";
      process.prepare(
          findMariaDb("mariadb-install-db"), "--no-defaults", data, "--skip-test-db", smallLog);
      command.addAll(List.of(smallLog, "--debug-no-sync", "--binlog-format=ROW"));
    }
    Files.writeString(
        folder.resolve("init.sql"),
        """
        SET sql_log_bin = 0;
        CREATE USER IF NOT EXISTS '%1$s'@'127.0.0.1' IDENTIFIED BY '%2$s';
        GRANT ALL ON *.* TO '%1$s'@'127.0.0.1' WITH GRANT OPTION;
        """
            .formatted(USER, PASSWORD));
    command.addAll(
        List.of(
            "--socket=" + folder.resolve("socket"),
            "--init-file=" + folder.resolve("init.sql"),
            "--port=" + process.port(),
            "--bind-address=127.0.0.1",
            "--skip-name-resolve",
            "--character-set-server=utf8mb4",
            "--default-time-zone=+05:45",
            "--innodb-flush-log-at-trx-commit=2",
            "--log-bin=binlog",
            "--sync-binlog=0",
            "--server-id=1",
            "--ssl-cert=" + folder.resolve("cert.pem"),
            "--ssl-key=" + folder.resolve("key.pem")));
    start();
  }

  /** This JVM's one server of that maker. Skips the calling test when it is not installed. */
  public static synchronized MySqlServer shared(Maker maker) {
    return SHARED.computeIfAbsent(maker, MySqlServer::own);
  }

  /** A server for a test that leaves it stopped or changed. MySQL's takes seconds to make. */
  public static MySqlServer own(Maker maker) {
    try {
      return new MySqlServer(maker);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts it again after {@link #shutDown} or {@link #crash}, with any further options. */
  public void start(String... options) throws IOException {
    process.start(
        () -> database("mysql").connect().close(),
        Stream.concat(command.stream(), Stream.of(options)).toList());
  }

  /** Ends its sessions and stops in good order. */
  public void shutDown() throws IOException {
    process.signal("TERM");
  }

  /** Stops at once. All that was committed survives. */
  public void crash() throws IOException {
    process.signal("KILL");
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

  private static String findMariaDb(String program) {
    return ServerProcess.find(
        program, List.of(Path.of("/usr/sbin")), "MariaDB (apt-get install mariadb-server)");
  }

  /** MariaDB installs a mysqld too, so this looks beside a tool that only MySQL 8 has. */
  private static String findMySql() throws IOException {
    String tool = ServerProcess.find("ibd2sdi", List.of(), "MySQL 8 (conda-forge's mysql-server)");
    Path folder = Path.of(tool).toRealPath().resolveSibling(".");
    return ServerProcess.find("mysqld", List.of(folder, folder.resolve("../sbin")), "MySQL 8");
  }
}
