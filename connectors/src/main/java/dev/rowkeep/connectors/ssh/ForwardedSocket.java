package dev.rowkeep.connectors.ssh;

import com.jcraft.jsch.Channel;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;

/**
 * A socket to a host as an SSH server sees it, whatever address it is told to connect to. It has a
 * session of its own, which ends with it. Unlike a forwarded port, it lets no other program in.
 */
public final class ForwardedSocket extends Socket {
  private static final int WINDOW = 4 << 20;
  private static final int CHUNK = 32 << 10;

  private final SshLogin login;
  private final String host;
  private final int port;
  private final SourceContext context;

  public ForwardedSocket(SshLogin login, String host, int port, SourceContext context) {
    super(Proxy.NO_PROXY);
    this.login = login;
    this.host = host;
    this.port = port;
    this.context = context;
  }

  /** The name that a certificate at the other end must have. */
  public String host() {
    return host;
  }

  /** A failure of SSH has a {@link RowkeepException} as its cause. */
  @Override
  public void connect(SocketAddress ignored, int timeout) throws IOException {
    try {
      Session session = SshSessions.open(login, context);
      try {
        forward(session);
      } catch (IOException | RuntimeException e) {
        session.disconnect();
        close();
        throw e;
      }
    } catch (RowkeepException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private void forward(Session session) throws IOException {
    Socket other = otherEnd();
    try {
      Channel channel = session.getStreamForwarder(host, port);
      channel.setLocalWindowSizeMax(WINDOW);
      channel.setOutputStream(other.getOutputStream());
      InputStream written = other.getInputStream();
      channel.connect(session.getTimeout());
      OutputStream onward = channel.getOutputStream();
      Thread sender = new Thread(() -> send(written, onward, session), "rowkeep-ssh-forward");
      sender.setDaemon(true);
      sender.start();
    } catch (JSchException e) {
      other.close();
      throw new RowkeepException(
          ErrorCode.UNREACHABLE,
          "%s did not pass the connection on to %s:%d.".formatted(login.server(), host, port),
          "Give the database's host and port as that machine sees them, and check that it lets %s forward TCP connections."
              .formatted(login.user()));
    }
  }

  /** Drivers need a real socket, for its time-outs and for TLS, so this is one of a pair. */
  private Socket otherEnd() throws IOException {
    try (ServerSocket meeting = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      super.connect(meeting.getLocalSocketAddress(), 0);
      while (true) {
        Socket other = meeting.accept();
        if (other.getRemoteSocketAddress().equals(getLocalSocketAddress())) {
          other.setTcpNoDelay(true);
          return other;
        }
        other.close();
      }
    }
  }

  private static void send(InputStream written, OutputStream onward, Session session) {
    byte[] chunk = new byte[CHUNK];
    try (written) {
      for (int count; (count = written.read(chunk)) >= 0; ) {
        onward.write(chunk, 0, count);
        onward.flush();
      }
    } catch (IOException ended) {
      // The driver finds its socket closed, and reports that.
    } finally {
      session.disconnect();
    }
  }
}
