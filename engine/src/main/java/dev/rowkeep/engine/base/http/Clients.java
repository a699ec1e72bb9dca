package dev.rowkeep.engine.base.http;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import okhttp3.Call;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;

/** The OkHttp clients behind the guard: one for HTTPS, and one that never loads certificates. */
final class Clients implements AutoCloseable {
  private static final long WATCH_MILLIS = 100;

  private final Settings settings;
  private final Resolver resolver;
  private final AddressPolicy policy;
  private final Map<Boolean, OkHttpClient> byHttps = new ConcurrentHashMap<>();
  private final ScheduledThreadPoolExecutor watcher;

  Clients(Settings settings, Resolver resolver, String allowHosts) {
    this.settings = settings;
    this.resolver = resolver;
    this.policy = new AddressPolicy(allowHosts);
    this.watcher =
        new ScheduledThreadPoolExecutor(
            1,
            task -> {
              Thread thread = new Thread(task, "rowkeep-http-watch");
              thread.setDaemon(true);
              return thread;
            });
    watcher.setRemoveOnCancelPolicy(true);
  }

  Call newCall(Request request) throws GuardedSockets.Refused {
    HttpUrl url = request.url();
    if (!url.isHttps() && !policy.mayAllow(url.host(), url.port())) {
      throw new GuardedSockets.Refused();
    }
    return byHttps.computeIfAbsent(url.isHttps(), this::build).newCall(request);
  }

  Socket connect(String host, int port) throws IOException {
    IOException failure = new UnknownHostException(host);
    for (InetAddress address : lookUp(host)) {
      Socket socket = new GuardedSockets(target -> permits(true, target)).createSocket();
      try {
        socket.setSoTimeout((int) settings.duration(Option.STALL_TIMEOUT).toMillis());
        socket.connect(
            new InetSocketAddress(address, port),
            (int) settings.duration(Option.CONNECT_TIMEOUT).toMillis());
        return socket;
      } catch (IOException e) {
        socket.close();
        failure = e;
      }
    }
    throw failure;
  }

  boolean isAllowed(Socket socket) {
    return permits(false, new InetSocketAddress(socket.getInetAddress(), socket.getPort()));
  }

  /** Runs the check several times a second until the result is cancelled. */
  ScheduledFuture<?> watch(Runnable check) {
    return watcher.scheduleWithFixedDelay(check, WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
  }

  private OkHttpClient build(boolean https) {
    return new OkHttpClient.Builder()
        .connectionSpecs(List.of(https ? ConnectionSpec.MODERN_TLS : ConnectionSpec.CLEARTEXT))
        // HTTP/2 would let one host ride on a connection that was allowed for another.
        .protocols(List.of(Protocol.HTTP_1_1))
        .proxy(Proxy.NO_PROXY)
        .dns(this::lookUp)
        .socketFactory(new GuardedSockets(target -> permits(https, target)))
        .followRedirects(false)
        .connectTimeout(settings.duration(Option.CONNECT_TIMEOUT))
        .readTimeout(settings.duration(Option.STALL_TIMEOUT))
        .writeTimeout(settings.duration(Option.STALL_TIMEOUT))
        .build();
  }

  private boolean permits(boolean https, InetSocketAddress target) {
    return (https && AddressPolicy.isPublic(target.getAddress().getAddress()))
        || policy.allows(target.getHostString(), target.getAddress(), target.getPort());
  }

  /** Each address carries the name that was asked for, which is what the allow list names. */
  private List<InetAddress> lookUp(String host) throws UnknownHostException {
    List<InetAddress> named = new ArrayList<>();
    for (InetAddress address : resolver.addressesOf(host)) {
      named.add(InetAddress.getByAddress(host, address.getAddress()));
    }
    return named;
  }

  @Override
  public void close() {
    watcher.shutdownNow();
    byHttps.values().forEach(client -> client.connectionPool().evictAll());
  }
}
