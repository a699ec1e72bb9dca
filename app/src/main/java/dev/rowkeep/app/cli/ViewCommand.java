package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.view.ViewEdit;
import dev.rowkeep.engine.output.view.ViewReport;
import dev.rowkeep.engine.output.view.Views;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "List, make, change or remove views: chosen columns and rows of a table, as views.NAME.",
    customSynopsis = {
      "rowkeep view list | show NAME | remove NAME",
      "       rowkeep view add NAME TABLE [OPTIONS] | edit NAME [OPTIONS]"
    },
    footer = {
      "%nExamples:",
      "  rowkeep view add in_stock shop --column name --column price --where 'stock > 0'",
      "  rowkeep view edit in_stock --label price=Price --sort=-price"
    })
final class ViewCommand implements Subcommand {
  private enum Action {
    LIST,
    SHOW,
    ADD,
    EDIT,
    REMOVE
  }

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "ACTION",
      description = "list, show, add, edit or remove.")
  String action = "list";

  @Parameters(index = "1", arity = "0..1", paramLabel = "NAME", description = "The view's name.")
  String name = "";

  @Parameters(
      index = "2",
      arity = "0..1",
      paramLabel = "TABLE",
      description = "For add: CONNECTION/STREAM, or a connection that has one stream.")
  String table = "";

  @Mixin ViewOptions options = new ViewOptions();
  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Action chosen = Slugs.parse(Action.class, action, "view command");
    ViewEdit edit = options.edit();
    boolean edits = chosen == Action.ADD || chosen == Action.EDIT;
    if (name.isEmpty() != (chosen == Action.LIST)
        || table.isEmpty() == (chosen == Action.ADD)
        || (!edits && !edit.equals(ViewEdit.NONE))) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "These are not the arguments of 'view %s'.".formatted(action),
          "Write list, show NAME, add NAME TABLE, edit NAME or remove NAME; only add and edit take options.");
    }
    Views views = session.engine().views();
    Terminal terminal = session.terminal();
    String view = name.replaceFirst("^views\\.", "");
    if (chosen == Action.LIST) {
      List<ViewReport> all = views.all();
      json.report(terminal, all, () -> print(terminal, all));
    } else if (chosen == Action.REMOVE) {
      ViewReport removed = views.remove(view);
      String page = removed.page() == null ? "" : " and its page " + removed.page().path();
      json.report(
          terminal, removed, () -> terminal.print("Removed views.%s%s.".formatted(view, page)));
    } else {
      ViewReport report =
          switch (chosen) {
            case ADD -> views.add(view, table, edit, null);
            case EDIT -> views.edit(view, edit);
            default -> views.get(view);
          };
      json.report(terminal, report, () -> print(terminal, report));
    }
    return Exit.DONE;
  }

  private static void print(Terminal terminal, List<ViewReport> views) {
    if (views.isEmpty()) {
      terminal.tell("There are no views yet. 'rowkeep view add' and 'rowkeep publish' make them.");
      return;
    }
    terminal.printTable(
        List.of("View", "Table", "Columns", "Rows", "Published"),
        views.stream()
            .map(
                view ->
                    List.of(
                        view.name(),
                        view.table(),
                        "" + view.columns().size(),
                        view.where().isEmpty() ? "all" : view.rules(),
                        view.page() == null ? "no" : view.page().path()))
            .toList());
  }

  private static void print(Terminal terminal, ViewReport view) {
    terminal.print(
        "views.%s has the %srows of %s%s%s. %s"
            .formatted(
                view.name(),
                view.orphans() ? "live and orphaned " : "",
                view.table(),
                view.where().isEmpty() ? "" : " where " + view.rules(),
                view.sort() == null ? "" : ", sorted by " + view.sort(),
                view.page() == null
                    ? "It is not public."
                    : "It is public at %s.".formatted(view.page().path())));
    terminal.printTable(
        List.of("Label", "Type", "Column", "Description"),
        view.columns().stream()
            .map(
                c ->
                    List.of(
                        c.label(),
                        Slugs.of(c.type()),
                        c.column() + (c.missing() ? " (no longer sent)" : ""),
                        c.description()))
            .toList());
    view.outputs()
        .forEach(
            each ->
                terminal.print(
                    "Its page shows the outputs of %s as %s."
                        .formatted(Words.quote(each.template()), Words.quote(each.label()))));
    view.warnings().forEach(warning -> terminal.tell("Warning: " + warning));
  }
}
