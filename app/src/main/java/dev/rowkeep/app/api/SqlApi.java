package dev.rowkeep.app.api;

import static java.util.Objects.requireNonNullElse;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Downloads;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.engine.Engine;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** What serves people who work in SQL. */
public final class SqlApi implements RouteGroup {
  private final Engine engine;

  record Query(String query) {}

  public SqlApi(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void register(Routes routes) {
    Downloads.describe(routes.post("/api/sql", Access.VIEWER))
        .summary(
            "Run one SELECT over the raw, views and history schemas, in DuckDB's SQL on either store")
        .handle(Query.class, (context, body) -> run(context, body.query()));
    Downloads.describe(routes.get("/api/sql", Access.VIEWER))
        .summary("Run one SELECT given in the address, for tools that read a URL")
        .query("query", String.class, "The SELECT.")
        .handle(context -> run(context, requireNonNullElse(context.queryParam("query"), "")));
    routes
        .get("/api/dbt/sources", Access.VIEWER)
        .summary("Describe the tables as a sources.yml for dbt")
        .produces("application/yaml")
        .handle(
            context ->
                context
                    .contentType("application/yaml")
                    .result(engine.dbtSources().yaml().getBytes(StandardCharsets.UTF_8)));
  }

  private void run(Context context, String query) {
    try {
      Downloads.send(
          context,
          engine,
          "query",
          (format, out) -> engine.remoteQueries().run(query, format, out));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
