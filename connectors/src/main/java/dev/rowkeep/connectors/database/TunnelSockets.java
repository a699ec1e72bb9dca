package dev.rowkeep.connectors.database;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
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

  /** Connected already, or the driver would look the host up on this machine first. */
  @Override
  public Socket createSocket() throws IOException {
    Socket socket = Objects.requireNonNull(tunnel).socket();
    socket.connect(new InetSocketAddress(0));
    return socket;
  }

  // The drivers never name a host here.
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
