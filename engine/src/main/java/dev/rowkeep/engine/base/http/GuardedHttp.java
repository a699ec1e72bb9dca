package dev.rowkeep.engine.base.http;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.spi.BucketAccess;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.FilePlace;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The product's HTTP client. Nothing is set up until the first request. Safe to share. */
public final class GuardedHttp implements Http, AutoCloseable {
  private final Settings settings;
  private final Resolver resolver;
  private @Nullable Clients clients;

  public GuardedHttp(Settings settings) {
    this(settings, InetAddress::getAllByName);
  }

  GuardedHttp(Settings settings, Resolver resolver) {
    this.settings = settings;
    this.resolver = resolver;
  }

  @Override
  public Reply send(Request request, Progress progress) {
    return new Fetch(clients(), settings, request, null, progress).run();
  }

  @Override
  public Reply download(Request request, Path target, Progress progress) {
    return new Fetch(clients(), settings, request, target, progress).run();
  }

  @Override
  public void save(InputStream content, long size, String host, Path target, Progress progress)
      throws IOException {
    new Receiver(settings, target, progress).save(content, size, host, target);
  }

  @Override
  public FilePlace bucket(BucketAccess access, Progress progress) {
    return new BucketPlace(access, clients(), settings, progress);
  }

  @Override
  public Socket connect(String host, int port) throws IOException {
    try {
      return clients().connect(host, port);
    } catch (GuardedSockets.Refused e) {
      throw new RowkeepException(
          ErrorCode.ADDRESS_REFUSED,
          "%s is a private address.".formatted(host),
          "If it is meant, add it to %s.".formatted(Option.ALLOW_HOSTS.variable()),
          e);
    }
  }

  /** Whether the operator has allowed the socket's address, so that it may do without TLS. */
  public boolean isAllowed(Socket socket) {
    return clients().isAllowed(socket);
  }

  private synchronized Clients clients() {
    if (clients == null) {
      clients = new Clients(settings, resolver, settings.text(Option.ALLOW_HOSTS));
    }
    return clients;
  }

  @Override
  public synchronized void close() {
    if (clients != null) {
      clients.close();
      clients = null;
    }
  }
}
