package dev.rowkeep.app.web.connection;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Labels;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.manage.advice.Advice;
import dev.rowkeep.engine.manage.connect.StreamPicker;
import dev.rowkeep.spi.Mode;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** "What should I sync?" on the stream picker. It only ever fills the picker's draft. */
public final class AdvicePages implements RouteGroup {
  private static final String ADVICE = Link.CONNECTION + "/streams/advice";

  private final Engine engine;
  private final Caller caller;

  public AdvicePages(Engine engine, Caller caller) {
    this.engine = engine;
    this.caller = caller;
  }

  @Override
  public void register(Routes routes) {
    routes.get(ADVICE, Access.ADMIN).handle(this::askForGoal);
    routes.post(ADVICE, Access.ADMIN).handle(this::advise);
    routes.post(ADVICE + "/fill", Access.ADMIN).handle(this::fill);
  }

  private void askForGoal(Context context) {
    Html.show(
        context,
        "advice/ask.jte",
        Map.of(
            "url",
            context.path(),
            "goal",
            engine.workspace().goal(),
            "model",
            engine.advising().model().orElse("")));
  }

  private void advise(Context context) {
    String name = context.pathParam("connection");
    Advice advice =
        engine
            .advising()
            .advise(name, Requests.field(context, "goal"), Advice.Adviser.MODEL, caller);
    Map<String, StreamChoice> saved = new HashMap<>();
    engine.connections().streams(name).forEach(stream -> saved.put(stream.name(), stream));
    Html.show(
        context,
        "advice/answer.jte",
        Map.of("url", context.path(), "advice", advice, "saved", saved));
  }

  /** What filling the picker would do to each stream that is saved as on, if anything. */
  public static List<String> changes(Advice advice, Map<String, StreamChoice> saved) {
    List<String> changes = new ArrayList<>();
    for (Advice.StreamAdvice advised : advice.streams()) {
      StreamChoice now = saved.get(advised.stream());
      if (now != null && now.on()) {
        String before = words(now.mode(), now.cursorInUse(), now.keyInUse());
        String after =
            advised.tier().isTicked()
                ? words(advised.mode(), advised.cursor(), advised.key())
                : "off";
        if (!before.equals(after)) {
          changes.add("%s: from %s to %s".formatted(now.name(), before, after));
        }
      }
    }
    return changes;
  }

  private static String words(Mode mode, @Nullable String cursor, List<String> key) {
    return Labels.mode(mode)
        + (cursor == null ? "" : ", cursor " + cursor)
        + (key.isEmpty() ? "" : ", key " + String.join(" + ", key));
  }

  private void fill(Context context) {
    String name = context.pathParam("connection");
    StreamPicker.Draft draft = engine.streamPicker().draft(name, Picker.picks(context));
    Html.show(
        context,
        "advice/filled.jte",
        Map.of(
            "picker",
            new Picker(
                name, draft, "", Flash.done("Filled in from the advice. Check it, then save."))));
  }
}
