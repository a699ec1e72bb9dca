package dev.rowkeep.engine.base.http;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.function.Predicate;
import javax.net.SocketFactory;

/**
 * Sockets that check the address at the moment of connecting. A check of the URL would miss odd
 * spellings of an address, and a name that resolves differently the second time.
 */
final class GuardedSockets extends SocketFactory {
  /** Thrown in place of connecting. */
  static final class Refused extends IOException {}

  private final Predicate<InetSocketAddress> permitted;

  GuardedSockets(Predicate<InetSocketAddress> permitted) {
    this.permitted = permitted;
  }

  @Override
  public Socket createSocket() {
    // A plain Socket would obey the JVM's SOCKS settings.
    return new Socket(Proxy.NO_PROXY) {
      @Override
      public void connect(SocketAddress endpoint, int timeout) throws IOException {
        if (!(endpoint instanceof InetSocketAddress target)
            || target.isUnresolved()
            || !permitted.test(target)) {
          throw new Refused();
        }
        setTcpNoDelay(true);
        super.connect(endpoint, timeout);
      }
    };
  }

  // OkHttp asks only for unconnected sockets; any other kind would skip the check.

  @Override
  public Socket createSocket(String host, int port) throws IOException {
    throw new Refused();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress local, int localPort)
      throws IOException {
    throw new Refused();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) throws IOException {
    throw new Refused();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort)
      throws IOException {
    throw new Refused();
  }
}
