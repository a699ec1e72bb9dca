package dev.rowkeep.bench;

import dev.rowkeep.app.startup.Serving;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.sync.run.Outcome;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;

/** The catalogue as the table "t", behind a server in this JVM with its default limits. */
final class ServedCatalog implements AutoCloseable {
  private static final String TOKEN = "a-token-for-benchmarks-only";
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final Path versions;
  private final Product product;
  private final Serving serving;
  private int syncs;

  ServedCatalog(Lab lab, String store) throws IOException {
    versions = lab.catalog(lab.rows());
    product = new Product(lab, store, Map.of(Option.PORT, "0", Option.TOKEN, TOKEN));
    product.add(product.place(versions.resolve("v1.csv")), Map.of(), Product.keyed("sku"));
    serving = new Serving(product.engine(), Map.of());
  }

  /** Fails unless the reply is a 200. */
  static String fetch(String url, String... headers) throws IOException, InterruptedException {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url));
    HttpResponse<String> reply =
        HTTP.send(
            (headers.length == 0 ? request : request.headers(headers)).build(),
            HttpResponse.BodyHandlers.ofString());
    if (reply.statusCode() != 200) {
      throw new IllegalStateException(
          url + " answered " + reply.statusCode() + ": " + reply.body());
    }
    return reply.body();
  }

  Engine engine() {
    return product.engine();
  }

  String url(String path) {
    return serving.url() + path;
  }

  String fetchSignedIn(String path) throws IOException, InterruptedException {
    return fetch(url(path), "Authorization", "Bearer " + TOKEN);
  }

  /** Runs an action while syncs, each changing 1% of the rows, follow one another. Counts them. */
  int whileSyncing(Lab.Action action) throws Exception {
    int before = syncs;
    AtomicBoolean done = new AtomicBoolean();
    ExecutorService thread = Executors.newSingleThreadExecutor();
    Future<Integer> syncing =
        thread.submit(
            () -> {
              while (!done.get()) {
                product.place(versions.resolve(syncs++ % 2 == 0 ? "v2.csv" : "v1.csv"));
                product.sync(Outcome.APPLIED);
              }
              return syncs - before;
            });
    try {
      action.run();
    } finally {
      done.set(true);
      thread.shutdown();
    }
    return syncing.get();
  }

  @Override
  public void close() {
    serving.close();
    product.close();
  }
}
