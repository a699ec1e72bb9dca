package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.manage.connect.Uploads;
import io.javalin.http.Context;

/** Files sent as sources. */
public final class UploadsApi implements RouteGroup {
  private final Engine engine;
  private final Caller caller;

  public UploadsApi(Engine engine, Site site) {
    this.engine = engine;
    this.caller = site.caller();
  }

  @Override
  public void register(Routes routes) {
    routes
        .post("/api/uploads", Access.ADMIN)
        .summary("Upload a file, and get the source to connect it with")
        .upload()
        .status(201)
        .json(Uploads.Upload.class, context -> Requests.file(context, engine.uploads()::save));
    routes
        .put(ConnectionsApi.ONE + "/file", Access.ADMIN)
        .summary("Replace a connection's uploaded file, for its next sync to read")
        .upload()
        .json(Uploads.Upload.class, this::replace);
  }

  private Uploads.Upload replace(Context context) {
    return Requests.file(
        context,
        (fileName, content) ->
            engine.uploads().replace(ConnectionsApi.name(context), fileName, content, caller));
  }
}
