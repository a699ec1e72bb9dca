package dev.rowkeep.engine.http;

import dev.rowkeep.engine.config.Settings;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import java.net.InetAddress;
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

  private synchronized Clients clients() {
    if (clients == null) {
      clients = new Clients(settings, resolver);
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
