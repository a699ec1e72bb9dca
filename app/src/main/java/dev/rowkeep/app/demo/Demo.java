package dev.rowkeep.app.demo;

import com.sun.net.httpserver.HttpServer;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.connection.Caller;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A throwaway home folder, and an origin on loopback whose files change with each download. */
public final class Demo implements AutoCloseable {
  private static final String TAG =
      """
      <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 480 240" font-family="sans-serif">
        <rect width="480" height="240" rx="24" fill="#12372a"/>
        <text x="32" y="72" font-size="34" fill="#fff">{{name}}</text>
        <text x="32" y="108" font-size="20" fill="#adbc9f">{{category}}</text>
        <text x="32" y="200" font-size="64" font-weight="bold" fill="#fbfada">${{price}}</text>
      </svg>
      """;

  private static final String OFFER =
      """
      SELECT sku, name, price, round(price * 1.2, 2) AS "with tax", place, pieces
      FROM views.shop__data LEFT JOIN views.stock__data USING (sku)
      ORDER BY name
      """;

  private final HttpServer origin;
  private final Path home;

  public Demo() {
    try {
      origin = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
      home = Files.createTempDirectory("rowkeep-demo");
      Files.writeString(home.resolve("tag.svg"), TAG);
      Files.writeString(home.resolve("offer.sql"), OFFER);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    offer("/products.csv", DemoShop::products);
    offer("/stock.csv", DemoShop::stock);
    origin.start();
  }

  /** Takes none of the user's settings, so that it can reach neither their store nor their keys. */
  public Caller caller(Map<String, String> usersEnvironment) {
    return new Caller(
        home,
        Map.of(
            "PATH",
            usersEnvironment.getOrDefault("PATH", ""),
            Option.HOME.variable(),
            home.toString(),
            Option.ALLOW_HOSTS.variable(),
            address()));
  }

  /** The commands that leave changes, orphans, renders, a page, a made table and a held sync. */
  public List<List<String>> commands() {
    return Stream.of(
            "add shop http://%s/products.csv --key sku --every 1m".formatted(address()),
            "template add tags shop --file tag.svg --auto",
            "render tags",
            "publish shop --as prices --column name --column category --column price",
            "sync shop",
            "add stock http://%s/stock.csv --key sku --every manual".formatted(address()),
            "add offer sql:@offer.sql --key sku",
            "sync stock")
        .map(command -> List.of(command.split(" ")))
        .toList();
  }

  /** Syncs the shop more often than a schedule can, for as long as it has a schedule. */
  public static void hurry(Engine engine) {
    engine
        .scheduler()
        .every(
            Duration.ofSeconds(10),
            () -> {
              if (engine.connections().names().contains("shop")
                  && engine.scheduler().timing("shop").nextSync() != null) {
                engine.scheduler().queue("shop", null, Set.of());
              }
            });
  }

  @Override
  public void close() {
    origin.stop(0);
    Folders.delete(home);
  }

  private String address() {
    return "127.0.0.1:" + origin.getAddress().getPort();
  }

  private void offer(String path, IntFunction<String> editions) {
    AtomicInteger downloads = new AtomicInteger();
    origin.createContext(
        path,
        exchange -> {
          try (exchange) {
            byte[] csv =
                editions.apply(downloads.getAndIncrement()).getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/csv; charset=utf-8");
            exchange.sendResponseHeaders(200, csv.length);
            exchange.getResponseBody().write(csv);
          }
        });
  }
}
