package dev.rowkeep.app.cli;

import dev.rowkeep.engine.output.view.ViewReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Take a published page down at once. Its view stays.",
    footer = {"%nExample:", "  rowkeep unpublish prices"})
final class UnpublishCommand implements Subcommand {
  @Parameters(paramLabel = "SLUG", description = "What follows /p/ in the page's address.")
  String slug = "";

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    ViewReport view = session.engine().views().unpublish(slug);
    json.report(
        session.terminal(),
        view,
        () ->
            session
                .terminal()
                .print(
                    "/p/%s is no longer public. The view views.%s stays."
                        .formatted(slug, view.name())));
    return Exit.DONE;
  }
}
