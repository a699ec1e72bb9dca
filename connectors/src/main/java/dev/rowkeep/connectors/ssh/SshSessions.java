package dev.rowkeep.connectors.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.Identity;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchAlgoNegoFailException;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.JSchHostKeyException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SocketFactory;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.Watch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.Optional;

/** Signs in to SSH servers, through the address guard and with nothing but the source's secrets. */
public final class SshSessions {
  private static final int UNANSWERED_PINGS = 1;

  private SshSessions() {}

  /** The caller disconnects it. Its time-out is how long the operator lets an origin be silent. */
  public static Session open(SshLogin login, SourceContext context) {
    JSch client = new JSch();
    HostKeys keys = new HostKeys(login, context);
    client.setHostKeyRepository(keys);
    Optional<String> key = login.config().get(SshLogin.KEY.name());
    if (key.isEmpty() && login.config().get(login.password().name()).isEmpty()) {
      throw new RowkeepException(
              ErrorCode.INVALID_ARGUMENT,
              "There is no password or key to sign in to %s with.".formatted(login.server()),
              "Give the private key or the password of %s.".formatted(login.user()))
          .with(
              Remedy.repeatWith(SshLogin.KEY.name(), null),
              Remedy.repeatWith(login.password().name(), null));
    }
    key.ifPresent(text -> unlock(client, text, login));
    while (true) {
      try {
        return signIn(client, login, keys, context);
      } catch (JSchException | IOException e) {
        context.progress().checkCancelled();
        if (!(e instanceof JSchHostKeyException) || keys.algorithms().isEmpty()) {
          throw keys.mismatch().orElseGet(() -> failure(login, e));
        }
      }
    }
  }

  private static void unlock(JSch client, String key, SshLogin login) {
    Optional<String> passphrase = login.config().get(SshLogin.PASSPHRASE.name());
    boolean isOpen;
    try {
      client.addIdentity("key", (key.strip() + "\n").getBytes(UTF_8), null, null);
      Identity identity = client.getIdentityRepository().getIdentities().get(0);
      isOpen =
          !identity.isEncrypted()
              || (passphrase.isPresent()
                  && identity.setPassphrase(passphrase.get().getBytes(UTF_8)));
    } catch (JSchException | RuntimeException | NoClassDefFoundError e) {
      // The library's message may quote the key. Some formats would need a further library.
      throw new RowkeepException(
              ErrorCode.INVALID_SETTING,
              "The SSH key cannot be read as a private key.",
              "Give the whole private key, and not the .pub file. Export a PuTTY key in OpenSSH's format first.")
          .with(Remedy.set(SshLogin.KEY.name()));
    }
    if (!isOpen) {
      throw new RowkeepException(
              ErrorCode.INVALID_SETTING,
              passphrase.isEmpty()
                  ? "The SSH key is locked with a passphrase."
                  : "The passphrase does not unlock the SSH key.",
              "Give the passphrase that the key was made with.")
          .with(Remedy.set(SshLogin.PASSPHRASE.name()));
    }
  }

  private static Session signIn(JSch client, SshLogin login, HostKeys keys, SourceContext context)
      throws JSchException, IOException {
    Session session = client.getSession(login.user(), login.host(), login.port());
    Socket socket = context.http().connect(login.host(), login.port());
    int patience = socket.getSoTimeout();
    session.setSocketFactory(new Connected(socket));
    session.setDaemonThread(true);
    session.setConfig("StrictHostKeyChecking", "yes");
    session.setConfig("server_host_key", keys.algorithms());
    session.setConfig("PreferredAuthentications", "publickey,password,keyboard-interactive");
    session.setServerAliveInterval(patience);
    session.setServerAliveCountMax(UNANSWERED_PINGS);
    login
        .config()
        .get(login.password().name())
        .ifPresent(password -> session.setPassword(password.getBytes(UTF_8)));
    Watch watch = new Watch(context.progress(), () -> close(socket));
    try (watch) {
      session.connect(patience);
      return session;
    } catch (JSchException | RuntimeException e) {
      close(socket);
      throw e;
    }
  }

  private static void close(Socket socket) {
    try {
      socket.close();
    } catch (IOException alreadyBroken) {
      // Nothing more can be done with it.
    }
  }

  private static RowkeepException failure(SshLogin login, Exception e) {
    if (String.valueOf(e.getMessage()).matches("(?s)Auth (fail|cancel).*|.*Too many auth.*")) {
      return new RowkeepException(
              ErrorCode.ACCESS_DENIED,
              "%s did not let %s sign in over SSH.".formatted(login.server(), login.user()),
              "Check the user and the password, or that the server has the public half of the key.")
          .with(Remedy.set(login.password().name()), Remedy.set(SshLogin.KEY.name()));
    }
    if (e instanceof JSchAlgoNegoFailException) {
      return new RowkeepException(
          ErrorCode.UNREACHABLE,
          "%s offers only SSH algorithms that are outdated or unknown.".formatted(login.server()),
          "Ask its owner to update it: ssh-rsa signatures, SHA-1 key exchange and CBC ciphers are not safe.");
    }
    boolean isSilent =
        e instanceof SocketTimeoutException || e.getCause() instanceof SocketTimeoutException;
    String cause = "what answers on that port is no SSH server, or it hung up";
    if (isSilent) {
      cause = "it did not answer in time";
    } else if (e instanceof UnknownHostException) {
      cause = "no host has that name";
    } else if (e instanceof ConnectException) {
      cause = "nothing answers on port " + login.port();
    }
    return new RowkeepException(
        isSilent ? ErrorCode.TIMED_OUT : ErrorCode.UNREACHABLE,
        "%s cannot be reached over SSH: %s.".formatted(login.server(), cause),
        "Check the host and port, and that its firewall lets this machine in.");
  }

  /** Hands the library the socket that the guard has connected. */
  private record Connected(Socket socket) implements SocketFactory {
    @Override
    public Socket createSocket(String host, int port) {
      return socket;
    }

    @Override
    public InputStream getInputStream(Socket same) throws IOException {
      return socket.getInputStream();
    }

    @Override
    public OutputStream getOutputStream(Socket same) throws IOException {
      return socket.getOutputStream();
    }
  }
}
