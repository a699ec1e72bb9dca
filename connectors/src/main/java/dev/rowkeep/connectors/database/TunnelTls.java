package dev.rowkeep.connectors.database;

import dev.rowkeep.connectors.ssh.ForwardedSocket;
import java.io.IOException;
import java.net.Socket;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.mariadb.jdbc.plugin.tls.main.DefaultTlsSocketPlugin;

/**
 * MariaDB's driver looks up its host before it asks for a socket, and only the bastion may know the
 * name. So the driver is given a stand-in, and this has TLS check the real name.
 */
public final class TunnelTls extends DefaultTlsSocketPlugin {
  static final String TYPE = "rowkeep-tunnel";
  static final String STAND_IN = "jdbc:mariadb://0.0.0.0/";

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public SSLSocket createSocket(Socket socket, SSLSocketFactory factory, String standIn)
      throws IOException {
    return super.createSocket(socket, factory, ((ForwardedSocket) socket).host());
  }
}
