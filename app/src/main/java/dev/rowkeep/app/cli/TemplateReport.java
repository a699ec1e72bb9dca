package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.render.Renders;
import dev.rowkeep.engine.output.render.TemplateInfo;
import dev.rowkeep.engine.output.render.Templates;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.spi.Problem;
import java.util.List;

/** Tells of templates in words. */
final class TemplateReport {
  private TemplateReport() {}

  static void list(Terminal terminal, List<TemplateInfo> templates) {
    if (templates.isEmpty()) {
      terminal.tell(
          "There are no templates yet. 'rowkeep template add --help' shows how to make one.");
      return;
    }
    terminal.printTable(
        List.of("Template", "Table", "Kind", "Last batch"),
        templates.stream()
            .map(
                t ->
                    List.of(
                        t.name(),
                        t.table(),
                        t.kind(),
                        t.lastBatch() == null ? "" : t.lastBatch().sentence()))
            .toList());
    templates.forEach(template -> warn(terminal, template));
  }

  static void saved(Terminal terminal, Templates.Saved saved) {
    TemplateInfo template = saved.template();
    describe(terminal, template);
    saved
        .secrets()
        .forEach(
            (name, secret) -> terminal.print("Its %s, shown only now: %s".formatted(name, secret)));
    if (template.obstacle() == null) {
      terminal.print(
          "Saved. 'rowkeep render %s' renders the rows that are due.".formatted(template.name()));
    }
  }

  static void show(Terminal terminal, TemplateInfo template, Renders.Standing standing) {
    describe(terminal, template);
    standing
        .states()
        .forEach((state, rows) -> terminal.print(state.label() + ": " + Words.number(rows)));
    if (template.lastBatch() != null) {
      terminal.print("Last batch: " + template.lastBatch().sentence());
    }
  }

  private static void describe(Terminal terminal, TemplateInfo template) {
    terminal.printTable(
        List.of("Variable", "Filled from", "Required"),
        template.variables().stream()
            .map(v -> List.of(v.name(), source(v), v.required() ? "yes" : "no"))
            .toList());
    if (!template.where().isEmpty()) {
      terminal.print(
          "Rows where "
              + String.join(
                  template.match() == Filter.Match.ALL ? " and " : " or ", template.where()));
    }
    if (template.publicOutputs()) {
      terminal.print(
          "Its outputs are public. 'rowkeep renders %s' lists the addresses.%s"
              .formatted(
                  template.name(),
                  template.policy().auto()
                      ? ""
                      : " A changed row's gives nothing until it is rendered, which --auto does after each sync."));
    }
    warn(terminal, template);
  }

  private static String source(TemplateInfo.Mapped variable) {
    if (variable.constant() != null) {
      return "the constant " + Words.quote(variable.constant());
    }
    return variable.column() == null ? "nothing" : "the column " + Words.quote(variable.column());
  }

  private static void warn(Terminal terminal, TemplateInfo template) {
    template.warnings().forEach(warning -> terminal.tell("Warning: " + warning));
    Problem obstacle = template.obstacle();
    if (obstacle != null) {
      terminal.tell("Warning: " + obstacle.message());
      terminal.advise(obstacle);
    }
  }
}
