package dev.rowkeep.app.cli;

import dev.rowkeep.connectors.render.DesignRenderer;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.output.render.Renders;
import dev.rowkeep.engine.output.render.TemplateEdit;
import dev.rowkeep.engine.output.render.TemplateInfo;
import dev.rowkeep.engine.output.render.Templates;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "List the templates, which make something from each row of a table.",
    subcommands = {
      TemplateCommand.Add.class,
      TemplateCommand.Edit.class,
      TemplateCommand.Show.class,
      TemplateCommand.Design.class,
      TemplateCommand.Remove.class
    },
    footer = {
      "%nExamples:",
      "  rowkeep template add cards shop --file card.html",
      "  rowkeep render cards"
    })
final class TemplateCommand implements Subcommand {
  @Parameters(arity = "0..1", paramLabel = "list", description = "The same as without it.")
  String action = "list";

  @Mixin JsonOption json = new JsonOption();

  private enum Action {
    ADD,
    EDIT,
    LIST,
    SHOW,
    DESIGN,
    REMOVE
  }

  @Override
  public void addOptions(CommandSpec spec, List<Connector> connectors) {
    spec.subcommands()
        .values()
        .forEach(
            line -> line.<Subcommand>getCommand().addOptions(line.getCommandSpec(), connectors));
  }

  @Override
  public int run(Session session) {
    Slugs.parse(Action.class, action, "template command");
    List<TemplateInfo> templates = templates(session).list(null);
    json.report(
        session.terminal(), templates, () -> TemplateReport.list(session.terminal(), templates));
    return Exit.DONE;
  }

  private static Templates templates(Session session) {
    return session.engine().rendering().templates();
  }

  @Command(
      name = "add",
      description = "Link a template to a table. Run again, it changes that template.",
      footer = {
        "%nExamples:",
        "  rowkeep template add cards shop --file card.html --where 'stock > 0'",
        "  rowkeep template add tags shop --design price-tag --as pdf --size wide",
        "  rowkeep template add clips shop --video --map picture=photo",
        "  rowkeep template add notify shop --webhook https://example.com/hook --auto"
      })
  static final class Add implements Subcommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "What to call the template.")
    String name = "";

    @Parameters(
        index = "1",
        paramLabel = "TABLE",
        description = "CONNECTION/STREAM, or a connection with one stream.")
    String table = "";

    @Mixin TemplateOptions options = new TemplateOptions();
    @Mixin JsonOption json = new JsonOption();

    @Override
    public void addOptions(CommandSpec spec, List<Connector> connectors) {
      options.addTo(spec);
    }

    @Override
    public int run(Session session) {
      Caller caller = session.caller();
      TemplateEdit edit = options.edit(caller);
      Templates templates = templates(session);
      Templates.Saved saved =
          templates.list(table).stream().anyMatch(found -> found.name().equalsIgnoreCase(name))
              ? templates.edit(name, edit, options.file(caller), caller)
              : templates.add(name, table, edit, options.file(caller), caller);
      json.report(session.terminal(), saved, () -> TemplateReport.saved(session.terminal(), saved));
      return Exit.DONE;
    }
  }

  @Command(
      name = "edit",
      description = "Change a template. What is not given stays.",
      footer = {
        "%nExamples:",
        "  rowkeep template edit cards --map price='Sale price'",
        "  rowkeep template edit cards --leave-out SKU-7"
      })
  static final class Edit implements Subcommand {
    @Parameters(paramLabel = "NAME", description = "A template.")
    String name = "";

    @Option(names = "--leave-out", paramLabel = "KEY", description = "Take one row out.")
    List<String> leftOut = new ArrayList<>();

    @Option(names = "--put-back", paramLabel = "KEY", description = "Put such a row back.")
    List<String> putBack = new ArrayList<>();

    @Mixin TemplateOptions options = new TemplateOptions();
    @Mixin JsonOption json = new JsonOption();

    @Override
    public void addOptions(CommandSpec spec, List<Connector> connectors) {
      options.addTo(spec);
    }

    @Override
    public int run(Session session) {
      Caller caller = session.caller();
      Templates templates = templates(session);
      Renders renders = session.engine().rendering().renders();
      if (!leftOut.isEmpty()) {
        templates.requireSingleRows(name);
      }
      List<Long> out = leftOut.stream().map(key -> renders.rowWithKey(name, key)).toList();
      List<Long> back = putBack.stream().map(key -> renders.rowWithKey(name, key)).toList();
      Templates.Saved saved =
          templates.edit(name, options.edit(caller), options.file(caller), caller);
      out.forEach(row -> templates.leaveOut(name, row));
      back.forEach(row -> templates.putBack(name, row));
      json.report(session.terminal(), saved, () -> TemplateReport.saved(session.terminal(), saved));
      return Exit.DONE;
    }
  }

  @Command(name = "show", description = "Show a template's mapping, filter and rows by state.")
  static final class Show implements Subcommand {
    @Parameters(paramLabel = "NAME", description = "A template.")
    String name = "";

    @Mixin JsonOption json = new JsonOption();

    @Override
    public int run(Session session) {
      Renders.Standing standing = session.engine().rendering().renders().standing(name);
      TemplateInfo template = templates(session).get(name);
      json.report(
          session.terminal(),
          Map.of("template", template, "standing", standing),
          () -> TemplateReport.show(session.terminal(), template, standing));
      return Exit.DONE;
    }
  }

  @Command(name = "design", description = "Print a built-in design, to start your own from.")
  static final class Design implements Subcommand {
    @Parameters(paramLabel = "NAME", description = "product, price-tag, sale or badge.")
    String name = "";

    @Override
    public int run(Session session) {
      String text = new DesignRenderer().textOf(name);
      if (text.equals(name)) {
        throw new RowkeepException(
            ErrorCode.NOT_FOUND,
            "There is no built-in design %s.".formatted(Words.quote(name)),
            "Give product, price-tag, sale or badge.");
      }
      text.lines().forEach(session.terminal()::print);
      return Exit.DONE;
    }
  }

  @Command(name = "remove", description = "Remove a template with its renders and outputs.")
  static final class Remove implements Subcommand {
    @Parameters(paramLabel = "NAME", description = "A template.")
    String name = "";

    @Option(names = "--yes", description = "Really remove it.")
    boolean yes;

    @Override
    public int run(Session session) {
      String what =
          "the template %s and %s"
              .formatted(name, Words.count(templates(session).outputCount(name), "output"));
      if (!yes) {
        throw new RowkeepException(
            ErrorCode.INVALID_ARGUMENT,
            "This would delete %s.".formatted(what),
            "Repeat the command with --yes to do it.");
      }
      templates(session).remove(name);
      session.terminal().print("Deleted %s.".formatted(what));
      return Exit.DONE;
    }
  }
}
