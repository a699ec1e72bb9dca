package dev.rowkeep.connectors.database;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Relays to the test server, but takes the offer of TLS out of its greeting. */
final class MySqlWithoutTls implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final String target;

  MySqlWithoutTls(String target) throws IOException {
    this.target = target;
    threads.submit(this::acceptAll);
  }

  String address() {
    return target.replaceFirst(":\\d+/", ":" + listener.getLocalPort() + "/");
  }

  private Void acceptAll() throws IOException {
    while (true) {
      Socket client = listener.accept();
      threads.submit(() -> relay(client));
    }
  }

  private long relay(Socket client) throws IOException {
    try (client;
        Socket server = new Socket(listener.getInetAddress(), URI.create(target).getPort())) {
      byte[] header = server.getInputStream().readNBytes(4);
      byte[] greeting = server.getInputStream().readNBytes(header[0] & 0xff);
      // After the version's NUL come an id, 8 bytes of salt, a filler and the capability flags.
      int versionEnd = new String(greeting, StandardCharsets.ISO_8859_1).indexOf(0);
      greeting[versionEnd + 15] &= ~0x08;
      client.getOutputStream().write(header);
      client.getOutputStream().write(greeting);
      threads.submit(() -> server.getInputStream().transferTo(client.getOutputStream()));
      return client.getInputStream().transferTo(server.getOutputStream());
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdown();
  }
}
