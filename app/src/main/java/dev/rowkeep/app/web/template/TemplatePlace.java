package dev.rowkeep.app.web.template;

import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.TablePlace;
import dev.rowkeep.app.web.Tone;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.render.Renders;
import dev.rowkeep.engine.output.render.RowState;
import dev.rowkeep.engine.output.render.TemplateInfo;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import io.javalin.http.Context;

/** The template that a request under {@link #ROUTE} is about, and its table. */
public record TemplatePlace(TablePlace table, TemplateInfo template) {
  static final String LIST = Link.TABLE + "/templates";
  static final String ROUTE = LIST + "/{template}";

  static TemplatePlace of(Engine engine, Context context) {
    TablePlace table = TablePlace.of(engine, context);
    TemplateInfo template = engine.rendering().templates().get(context.pathParam("template"));
    if (!template.table().equals(table.reference())) {
      throw new RowkeepException(
          ErrorCode.NOT_FOUND,
          "That template belongs to another table.",
          "Open it from that table's Templates tab.");
    }
    return new TemplatePlace(table, template);
  }

  public String name() {
    return template.name();
  }

  public String url() {
    return table.url() + "/templates/" + name();
  }

  public String api() {
    return "/api/templates/" + name();
  }

  /** "Render 12", or for a paid template "Render 12 (9 billed, 3 reused)". */
  public String button(Renders.Standing standing) {
    String reused = Words.number(standing.reused()) + " reused";
    String split =
        template.billed()
            ? " (%s billed, %s)".formatted(Words.number(standing.due() - standing.reused()), reused)
            : standing.reused() > 0 ? " (%s)".formatted(reused) : "";
    return "Render " + Words.number(standing.due()) + split;
  }

  public static Tone tone(RowState state) {
    return switch (state) {
      case DONE -> Tone.GOOD;
      case READY, QUEUED, RENDERING -> Tone.INFO;
      case INVALID, EXPIRED -> Tone.WARN;
      case FAILED -> Tone.BAD;
      case NOT_CHECKED, LEFT_OUT, FILTERED_OUT, ORPHANED -> Tone.PLAIN;
    };
  }
}
