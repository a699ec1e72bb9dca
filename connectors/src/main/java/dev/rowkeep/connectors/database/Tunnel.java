package dev.rowkeep.connectors.database;

import dev.rowkeep.connectors.ssh.ForwardedSocket;
import dev.rowkeep.connectors.ssh.SshLogin;
import dev.rowkeep.spi.DatabaseAddress;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The way to a database server: straight, or through an SSH bastion. It holds nothing open. */
final class Tunnel {
  static final Setting BASTION =
      Setting.of(
          "ssh", Setting.Kind.TEXT, "USER@HOST[:PORT] of an SSH bastion in front of the database.");
  private static final Setting PASSWORD =
      Setting.of("ssh-password", Setting.Kind.SECRET, "The bastion's password, in place of a key.");
  static final List<Setting> SETTINGS =
      List.of(BASTION, SshLogin.KEY, SshLogin.PASSPHRASE, PASSWORD, SshLogin.HOST_KEY);

  /** Drivers make their socket factory from its class's name, and can tell it only texts. */
  private static final Map<String, Tunnel> CONNECTING = new ConcurrentHashMap<>();

  private static final String TICKET = "rowkeepTunnel";

  private final @Nullable SshLogin bastion;
  private final DatabaseAddress address;
  private final SourceContext context;

  /** A driver's way to connect. */
  interface Dialer {
    Connection connect(Properties properties) throws SQLException;
  }

  Tunnel(SourceConfig config, DatabaseAddress address, SourceContext context) {
    this.bastion =
        config
            .get(BASTION.name())
            .map(target -> SshLogin.parse(target, "USER@HOST or USER@HOST:PORT", PASSWORD, config))
            .orElse(null);
    this.address = address;
    this.context = context;
  }

  boolean isUsed() {
    return bastion != null;
  }

  /** A socket that is not connected yet. */
  Socket socket() {
    return bastion == null
        ? new Socket()
        : new ForwardedSocket(
            bastion, address.host().replaceAll("[\\[\\]]", ""), address.port(), context);
  }

  /** Has PostgreSQL's or MariaDB's driver take its sockets from here. */
  Connection connect(Properties properties, Dialer driver) throws SQLException {
    if (bastion == null) {
      return driver.connect(properties);
    }
    String ticket = UUID.randomUUID().toString();
    Properties through = new Properties();
    through.putAll(properties);
    through.setProperty("socketFactory", TunnelSockets.class.getName());
    through.setProperty(TICKET, ticket);
    CONNECTING.put(ticket, this);
    try {
      return driver.connect(through);
    } finally {
      CONNECTING.remove(ticket);
    }
  }

  static Tunnel namedIn(Properties properties) {
    return Objects.requireNonNull(CONNECTING.get(properties.getProperty(TICKET)));
  }
}
