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
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A throwaway home folder, and an origin on loopback whose files change with each download. */
public final class Demo implements AutoCloseable {
  private static final String TAG =
      """
      <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 480 240" font-family="sans-serif">
        <rect width="480" height="240" rx="24" fill="#12372a"/>
        <text x="32" y="72" font-size="34" fill="#fff">{{name}}</text>
        <text x="32" y="108" font-size="20" fill="#adbc9f">{{category}}</text>
        <text x="32" y="200" font-size="64" font-weight="bold" fill="#fbfada">{{price}}</text>
      </svg>
      """;

  private static final String OFFER =
      """
      SELECT sku, name, price, round(price * 1.2, 2) AS "with tax", place, pieces
      FROM views.shop__data LEFT JOIN views.stock__data USING (sku)
      ORDER BY name
      """;

  private static final Pattern ARGUMENT = Pattern.compile("'[^']*'|\\S+");

  /**
   * A command as one types it. One that {@code drawsText} fails where Java has no font libraries.
   */
  public record Step(String line, boolean drawsText) {
    Step(String line) {
      this(line, false);
    }

    public List<String> arguments() {
      return ARGUMENT.matcher(line).results().map(found -> found.group().replace("'", "")).toList();
    }
  }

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
    offer(
        "/products.csv",
        edition -> DemoShop.products(edition, "http://" + address() + "/pictures/"));
    IntStream.range(0, DemoShop.RANGE)
        .forEach(
            item -> serve("/pictures/" + item + ".png", "image/png", () -> DemoPictures.png(item)));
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
  public List<Step> steps() {
    return List.of(
        new Step("add shop http://%s/products.csv --key sku --every 1m".formatted(address())),
        new Step("template add tags shop --file tag.svg --auto"),
        new Step("render tags"),
        new Step(
            "template add posts shop --design product --as jpg --size 720x720 --action 'Shop now' --auto",
            true),
        new Step("render posts", true),
        new Step(
            "publish shop --as prices --title 'The corner shop' --layout cards --column photo --column name"
                + " --column price --column category --column stock --where 'stock > 0' --facet category --highlight 'stock < 10: Few left'"),
        new Step("sync shop"),
        new Step("add stock http://%s/stock.csv --key sku --every manual".formatted(address())),
        new Step("add offer sql:@offer.sql --key sku"),
        new Step("sync stock"));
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
    serve(
        path,
        "text/csv; charset=utf-8",
        () -> editions.apply(downloads.getAndIncrement()).getBytes(StandardCharsets.UTF_8));
  }

  private void serve(String path, String type, Supplier<byte[]> content) {
    origin.createContext(
        path,
        exchange -> {
          try (exchange) {
            byte[] bytes = content.get();
            exchange.getResponseHeaders().set("Content-Type", type);
            exchange.sendResponseHeaders(200, bytes.length);
            exchange.getResponseBody().write(bytes);
          }
        });
  }
}
