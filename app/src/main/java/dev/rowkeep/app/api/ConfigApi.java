package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.Responses;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.manage.configfile.Configuration;
import java.nio.charset.StandardCharsets;

/** Configuration as code over HTTP. */
public final class ConfigApi implements RouteGroup {
  private static final String YAML = "application/yaml";

  /** The text of a configuration file. */
  public record ConfigFile(String yaml) {}

  private final Engine engine;
  private final Site site;

  public ConfigApi(Engine engine, Site site) {
    this.engine = engine;
    this.site = site;
  }

  @Override
  public void register(Routes routes) {
    routes
        .get("/api/config", Access.ADMIN)
        .summary("Export the configuration, with a variable in place of each secret")
        .produces(YAML)
        .handle(
            context -> {
              Responses.asDownload(context, "rowkeep-config.yaml");
              context
                  .contentType(YAML)
                  .result(engine.configuration().export().getBytes(StandardCharsets.UTF_8));
            });
    routes
        .post("/api/config", Access.ADMIN)
        .summary("Add and change what a configuration file describes")
        .query("dryRun", Boolean.class, "List the changes, and make none.")
        .json(
            ConfigFile.class,
            Configuration.Applied.class,
            (context, body) ->
                engine
                    .configuration()
                    .apply(body.yaml(), site.caller(), Requests.flag(context, "dryRun")));
  }
}
