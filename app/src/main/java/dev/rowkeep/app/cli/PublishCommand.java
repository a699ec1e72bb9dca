package dev.rowkeep.app.cli;

import dev.rowkeep.app.publish.PublishedPage;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.view.PageEdit;
import dev.rowkeep.engine.output.view.PageLook;
import dev.rowkeep.engine.output.view.ViewReport;
import dev.rowkeep.spi.Slugs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Publish a table or a view at /p/SLUG, for anyone to read. Run it again to change the page.",
    abbreviateSynopsis = true,
    footer = {
      "%nExamples:",
      "  rowkeep publish shop --as prices --column name --column price --where 'stock > 0'",
      "  rowkeep publish shop --as shop --layout cards --facet category --button url=Buy",
      "  rowkeep publish views.in_stock --as stock --unguessable --live 5m"
    })
final class PublishCommand implements Subcommand {
  private static final String VIEW = "views.";

  @Parameters(
      paramLabel = "TABLE",
      description = "CONNECTION/STREAM, a connection that has one stream, or views.NAME.")
  String table = "";

  @CommandLine.Option(
      names = "--as",
      required = true,
      paramLabel = "SLUG",
      description = "What follows /p/ in the address.")
  String slug = "";

  @CommandLine.Option(names = "--title", paramLabel = "TEXT", description = "The page's heading.")
  @Nullable String title;

  @CommandLine.Option(
      names = "--unguessable",
      negatable = true,
      description = "Add random letters to the address.")
  @Nullable Boolean unguessable;

  @CommandLine.Option(
      names = "--download",
      negatable = true,
      description = "Offer all rows as CSV; on unless switched off.")
  @Nullable Boolean download;

  @CommandLine.Option(
      names = "--live",
      paramLabel = "INTERVAL",
      description = "Have visits refresh the table, at most this often: 5m, 1h or off.")
  @Nullable String live;

  @CommandLine.Option(
      names = "--layout",
      paramLabel = "table|cards",
      description = "Rows in a table, or a card for each.")
  @Nullable String layout;

  @CommandLine.Option(
      names = "--page-size",
      paramLabel = "ROWS",
      description = "How many rows a page holds; 50 unless given.")
  @Nullable Integer pageSize;

  @CommandLine.Option(
      names = "--accent",
      paramLabel = "COLOUR",
      description = "The colour of links and buttons, such as '#b4451f'.")
  @Nullable String accent;

  @CommandLine.Option(
      names = "--logo",
      paramLabel = "URL",
      description = "A picture beside the heading.")
  @Nullable String logo;

  @Mixin ViewOptions view = new ViewOptions();
  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Engine engine = session.engine();
    PageEdit page =
        PageEdit.at(slug)
            .withTitle(title)
            .withUnguessable(unguessable)
            .withDownload(download)
            .withLive(live)
            .withLook(
                new PageLook.Edit(
                    layout == null ? null : Slugs.parse(PageLook.Layout.class, layout, "layout"),
                    pageSize,
                    accent,
                    logo));
    PublishedPage published =
        PublishedPage.of(
            table.startsWith(VIEW)
                ? engine.views().publishView(table.substring(VIEW.length()), view.edit(), page)
                : engine.views().publishTable(table, view.edit(), page),
            PublishedPage.base(engine.settings()));
    json.report(session.terminal(), published, () -> print(session.terminal(), published));
    return Exit.DONE;
  }

  private static void print(Terminal terminal, PublishedPage published) {
    ViewReport view = published.view();
    terminal.print("Published at " + published.url());
    terminal.print(
        "Anyone with the link can read %s%s, in these columns: %s."
            .formatted(
                Words.count(published.rows(), "row"),
                view.where().isEmpty() ? "" : " where " + view.rules(),
                String.join(", ", view.labels())));
    terminal.tell(
        view.leftOut().isEmpty()
            ? "Columns that arrive later stay private."
            : "Private: %s, and columns that arrive later."
                .formatted(Words.quoteAll(view.leftOut())));
    view.warnings().forEach(warning -> terminal.tell("Warning: " + warning));
    terminal.tell("It answers while 'rowkeep serve' runs. To show it on another site, paste:");
    published.embed().lines().forEach(line -> terminal.tell("  " + line));
  }
}
