package dev.rowkeep.testkit;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Passes connections on to a loopback port, and lets a test step in during a transfer. */
public final class Relay implements AutoCloseable {
  /** What happens half-way. If it throws, the connection is cut. */
  public interface Event {
    Event CUT =
        () -> {
          throw new IOException("Cut by the test");
        };

    void happen() throws IOException, InterruptedException;
  }

  private final ServerSocket door;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicInteger connections = new AtomicInteger();
  private volatile int target;
  private volatile long threshold = Long.MAX_VALUE;
  private volatile Event event = () -> {};

  public Relay(int target) {
    this.target = target;
    try {
      door = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    threads.execute(this::accept);
  }

  public int port() {
    return door.getLocalPort();
  }

  public int connections() {
    return connections.get();
  }

  public void leadTo(int port) {
    target = port;
  }

  /** Happens once, when the server has sent this much on one connection. */
  public void after(long bytes, Event next) {
    event = next;
    threshold = bytes;
  }

  private void accept() {
    try {
      while (true) {
        Socket client = door.accept();
        connections.incrementAndGet();
        Socket server = new Socket(door.getInetAddress(), target);
        threads.execute(() -> pass(client, server, false));
        threads.execute(() -> pass(server, client, true));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void pass(Socket from, Socket to, boolean isReply) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      InputStream in = from.getInputStream();
      byte[] chunk = new byte[16 << 10];
      long sent = 0;
      for (int count; (count = in.read(chunk)) >= 0; sent += count) {
        if (isReply && sent >= threshold) {
          threshold = Long.MAX_VALUE;
          event.happen();
        }
        to.getOutputStream().write(chunk, 0, count);
      }
    } catch (IOException | InterruptedException ended) {
      // Closing both sockets tells both sides.
    }
  }

  @Override
  public void close() throws IOException {
    door.close();
    threads.shutdownNow();
  }
}
