package dev.rowkeep.connectors.database;

import java.net.InetAddress;
import java.net.Socket;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.util.ConfigurableSocketFactory;

/** Gives a driver the sockets of a {@link Tunnel}. It is public for the drivers alone. */
public final class TunnelSockets extends ConfigurableSocketFactory {
  private @Nullable Tunnel tunnel;

  /** For MariaDB's driver, which then sets the configuration. */
  public TunnelSockets() {}

  /** For PostgreSQL's driver. */
  public TunnelSockets(Properties properties) {
    tunnel = Tunnel.namedIn(properties);
  }

  @Override
  public void setConfiguration(Configuration configuration, String host) {
    tunnel = Tunnel.namedIn(configuration.nonMappedOptions());
  }

  @Override
  public Socket createSocket() {
    return Objects.requireNonNull(tunnel).socket();
  }

  // The drivers ask only for unconnected sockets.
  @Override
  public Socket createSocket(String host, int port) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress local, int localPort) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
    throw new UnsupportedOperationException();
  }
}
