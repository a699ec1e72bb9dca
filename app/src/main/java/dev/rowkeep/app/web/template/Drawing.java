package dev.rowkeep.app.web.template;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.render.Sketches;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.render.Output;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A design as a form shows it.
 *
 * @param picture a data address, or null if it cannot be drawn
 * @param notes what is not as the row has it, or why there is no picture
 */
public record Drawing(@Nullable String picture, List<String> notes) {
  private static final String PICTURE = "picture";

  static Drawing of(Supplier<Sketches.Sketch> sketching) {
    try {
      return of(sketching.get());
    } catch (RowkeepException e) {
      return new Drawing(null, List.of(e.problem().message(), e.problem().fix()));
    }
  }

  private static Drawing of(Sketches.Sketch sketch) {
    Map<String, String> instead = new HashMap<>();
    List<String> notes = new ArrayList<>();
    for (String variable : sketch.lacking()) {
      instead.put(variable, variable.contains("price") ? "19.90" : "Your " + variable);
      notes.add("The row gives no %s, so a stand-in is shown.".formatted(Words.quote(variable)));
    }
    try {
      return new Drawing(address(sketch.draw(instead)), notes);
    } catch (RowkeepException e) {
      instead.put(PICTURE, "");
      notes.add("It is drawn without the row's picture. " + e.problem().message());
      return new Drawing(address(sketch.draw(instead)), notes);
    }
  }

  /** For a picture that no route serves. */
  public static String address(Output picture) {
    return "data:image/%s;base64,%s"
        .formatted(picture.extension(), Base64.getEncoder().encodeToString(picture.bytes()));
  }
}
