package dev.rowkeep.connectors.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.StreamInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** H2 stands in for a dropped-in driver. Its own copy in this JVM serves the data on loopback. */
class JdbcSourceTest extends DatabaseContract {
  private static final AtomicInteger DATABASES = new AtomicInteger();
  private static final String PASSWORD = "h2-secret";
  private static org.h2.tools.Server server;

  private final String name = "mem:test" + DATABASES.incrementAndGet();

  @BeforeAll
  static void startServer() throws SQLException {
    System.setProperty("h2.bindAddress", "127.0.0.1");
    server = org.h2.tools.Server.createTcpServer("-tcpPort", "0").start();
  }

  @AfterAll
  static void stopServer() {
    server.stop();
  }

  @BeforeEach
  void dropInTheDriver() throws Exception {
    Path jar =
        Path.of(org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Files.copy(jar, Files.createDirectory(folder.resolve("drivers")).resolve("h2.jar"));
    settings.putAll(Map.of("user", "ann", "password", PASSWORD));
    connect().close();
  }

  @Override
  String address() {
    return "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/" + name;
  }

  @Override
  Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:h2:" + name + ";DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE", "ann", PASSWORD);
  }

  @Override
  String timestampType() {
    return "TIMESTAMP(6)";
  }

  @Override
  String failsAtThree() {
    return "1 / (id - 3)";
  }

  @Test
  void valuesArriveExactly() {
    assertArrives("NUMERIC(50,10)", "1e-10", ColumnType.DECIMAL, "0.0000000001");
    assertArrives("REAL", "0.1", ColumnType.FLOAT, "0.1");
    assertArrives("BOOLEAN", "TRUE", ColumnType.BOOLEAN, "true");
    assertArrives("DATE", "'1500-03-01'", ColumnType.DATE, "1500-03-01");
    assertArrives(
        "TIMESTAMP", "'2024-03-10 02:30:00'", ColumnType.TIMESTAMP, "2024-03-10 02:30:00");
    assertArrives(
        "TIMESTAMP WITH TIME ZONE",
        "'2024-03-10 02:30:00.5+02'",
        ColumnType.TIMESTAMPTZ,
        "2024-03-10 00:30:00.5+00");
    assertArrives("INT ARRAY ARRAY", "ARRAY[ARRAY[1, NULL]]", ColumnType.JSON, "[[1,null]]");
    assertArrives("VARBINARY", "X'00ff'", ColumnType.BINARY, "\\x00ff");
  }

  @Test
  void unknownOptionsComeOnlyFromTheDriversFolder() throws IOException {
    assertFails(
        ErrorCode.INVALID_ARGUMENT,
        "h2.properties",
        () -> discovered(address() + ";INIT=CREATE TABLE x"));
    Files.writeString(folder.resolve("drivers/h2.properties"), "INIT=CREATE TABLE x (a INT)");
    try (Source source = open()) {
      assertThat(source.discover()).extracting(StreamInfo::name).containsExactly("x");
    }
  }

  @Test
  void aMissingDriverOrAWrongPasswordIsTold() {
    assertFails(ErrorCode.NOT_FOUND, ".jar", () -> discovered("jdbc:other:db;password=secret"));
    settings.put("password", "wrong-secret");
    assertFails(ErrorCode.ACCESS_DENIED, "h2", this::discovered);
  }
}
