package dev.rowkeep.connectors.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.spi.DatabaseAddress;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Source;
import dev.rowkeep.testkit.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for databases that are reached over a network. */
abstract class ServerContract extends DatabaseContract {
  final TestDatabase database;

  ServerContract(TestDatabase database) {
    this.database = database;
  }

  abstract String lockTable();

  /** The PEM text of the server's own certificate, which names only 127.0.0.1. */
  abstract String certificate();

  @Override
  String address() {
    return database.address();
  }

  @Override
  Connection connect() throws SQLException {
    return database.connect();
  }

  @Test
  void aWrongPasswordOrDatabaseIsToldWithoutThePassword() {
    assertFails(
        ErrorCode.ACCESS_DENIED,
        "tester",
        () -> discovered(address().replace("-secret", "-secret2")));
    assertFails(
        ErrorCode.ACCESS_DENIED,
        "password",
        () -> discovered(address().replaceFirst(":[\\w-]+@", "@")));
    assertFails(ErrorCode.NOT_FOUND, "nothing", () -> discovered(address() + "nothing"));
  }

  @Test
  void theLoginMayBeGivenApartFromTheAddress() {
    DatabaseAddress.parse(address())
        .properties()
        .forEach((name, value) -> settings.put((String) name, (String) value));
    createNumbers(1);
    try (Source source = discovered(address().replaceFirst("//.*@", "//"))) {
      assertThat(read(source, "t").cells("id")).containsExactly("1");
    }
  }

  @Test
  void aServerThatHangsUpIsUnreachable() throws IOException {
    try (ServerSocket rude = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      CompletableFuture.runAsync(
          () -> {
            try {
              rude.accept().close();
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
      String address = address().replaceFirst(":\\d+/", ":" + rude.getLocalPort() + "/");
      assertFails(ErrorCode.UNREACHABLE, "127.0.0.1", () -> discovered(address));
    }
  }

  @Test
  void tlsIsVerifiedAgainstTheGivenAuthority() {
    discovered(address() + "?sslmode=require").close();
    assertFails(
        ErrorCode.CERTIFICATE,
        "trusted authority",
        () -> discovered(address() + "?sslmode=verify-full"));
    settings.put("ca-file", certificate());
    discovered().close();
    String otherName = address().replace("127.0.0.1", "localhost");
    assertFails(ErrorCode.CERTIFICATE, "ca-file", () -> discovered(otherName));
    discovered(otherName + "?sslmode=verify-ca").close();
    settings.put("ca-file", "not a certificate");
    assertFails(ErrorCode.INVALID_SETTING, "PEM", this::open);
  }

  @ParameterizedTest
  @ValueSource(strings = {"socketFactory=a.B", "allowLocalInfile=true", "sslrootcert=ca.pem"})
  void optionsThatLoadClassesOrReadFilesAreRefused(String option) {
    assertFails(ErrorCode.INVALID_ARGUMENT, "Remove", () -> discovered(address() + "?" + option));
  }

  @Test
  void aLockedTableTimesOutAndTheNextIsRead() throws SQLException {
    settings.put("stall-seconds", "1");
    createNumbers(1);
    run("CREATE TABLE u (id INT)", "INSERT INTO u VALUES (7)");
    try (Source source = discovered();
        Connection locker = connect()) {
      locker.setAutoCommit(false);
      Statements.run(locker, lockTable());
      assertFails(ErrorCode.TIMED_OUT, "stall-seconds", () -> read(source, "t"));
      assertThat(read(source, "u").cells("id")).containsExactly("7");
    }
  }

  @Test
  void aTableRefilledDuringTheRunIsNotReadAsEmpty() {
    createNumbers(1);
    run("CREATE TABLE u (id INT)", "INSERT INTO u VALUES (7)");
    try (Source source = discovered()) {
      read(source, "t");
      run("TRUNCATE u", "INSERT INTO u VALUES (8)");
      assertThat(read(source, "u").cells("id")).containsExactly("8");
    }
  }

  @Test
  void aTableDroppedDuringTheRunIsGone() {
    createNumbers(1);
    try (Source source = discovered()) {
      run("DROP TABLE t");
      assertFails(ErrorCode.STREAM_GONE, "'t'", () -> read(source, "t"));
    }
  }
}
