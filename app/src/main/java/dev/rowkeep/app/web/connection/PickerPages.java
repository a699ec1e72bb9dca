package dev.rowkeep.app.web.connection;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.FormVersion;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.SyncWait;
import dev.rowkeep.app.web.Tone;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.connection.StreamRules;
import dev.rowkeep.engine.manage.connect.StreamPicker;
import dev.rowkeep.spi.RowkeepException;
import io.javalin.http.Context;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The stream picker. Its form holds the whole draft and sends it with each change, so the engine's
 * rules decide everything and the server keeps nothing until Save.
 */
public final class PickerPages implements RouteGroup {
  private static final String STREAMS = Link.CONNECTION + "/streams";

  private final Engine engine;
  private final Caller caller;

  public PickerPages(Engine engine, Caller caller) {
    this.engine = engine;
    this.caller = caller;
  }

  @Override
  public void register(Routes routes) {
    routes.get(STREAMS, Access.ADMIN).handle(this::open);
    routes.post(STREAMS + "/ask", Access.ADMIN).handle(this::askSource);
    routes.post(STREAMS + "/try", Access.ADMIN).handle(this::tryChange);
    routes.post(STREAMS, Access.ADMIN).handle(this::save);
  }

  private void open(Context context) {
    String name = context.pathParam("connection");
    Map<String, Object> shown = new HashMap<>(Map.of("connection", engine.statuses().of(name)));
    if (context.queryParam("just") != null) {
      shown.put("picker", new Picker(name, engine.streamPicker().start(name), "", null));
    }
    Html.show(context, "picker/page.jte", shown);
  }

  private void askSource(Context context) {
    String name = context.pathParam("connection");
    Map<String, Object> shown = new HashMap<>();
    try {
      engine.connections().discover(name, caller);
    } catch (RowkeepException e) {
      shown.put("problem", e.problem());
    }
    shown.put("picker", new Picker(name, engine.streamPicker().start(name), "", null));
    Html.show(context, "picker/form.jte", shown);
  }

  private void tryChange(Context context) {
    String name = context.pathParam("connection");
    String search = Requests.field(context, "search").strip();
    StreamPicker.Draft draft = engine.streamPicker().draft(name, Picker.picks(context));
    Link link = Link.of(context);
    Flash note = null;
    if (link.get("change").equals("bulk")) {
      StreamEdit edit = Picker.bulkEdit(context, search);
      StreamRules.Edited edited = StreamRules.apply(draft.streams(), edit);
      draft = draft.with(edited.streams());
      note =
          edited.took() == 0 && edited.refusals().isEmpty()
              ? new Flash(Tone.WARN, "Choose a mode, a cursor or a key to set first.")
              : new Flash(edited.refusals().isEmpty() ? Tone.GOOD : Tone.WARN, edited.sentence());
    }
    Picker picker = new Picker(name, draft, search, note);
    Html.show(context, "picker/answer.jte", Map.of("picker", picker, "only", link.get("line")));
  }

  private void save(Context context) {
    String name = context.pathParam("connection");
    FormVersion.require(context, Picker.version(engine.streamPicker().draft(name, List.of())));
    List<StreamPicker.Pick> picks = Picker.picks(context);
    if (StreamPicker.touchPrivacy(picks) && !SyncWait.isOver(engine, context)) {
      return;
    }
    long on = engine.streamPicker().save(name, picks);
    Html.redirect(
        context,
        Link.toConnection(name),
        Flash.done(
            "Saved %s. The choice takes effect at the next sync."
                .formatted(Words.count(on, "stream"))));
  }
}
