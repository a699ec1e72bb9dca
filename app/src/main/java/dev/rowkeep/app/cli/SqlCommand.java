package dev.rowkeep.app.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Run one query that only reads.",
    footer = {
      "%nExample:",
      "  rowkeep sql 'SELECT category, count(*) FROM views.shop__data GROUP BY 1'"
    })
final class SqlCommand implements Subcommand {
  @Parameters(paramLabel = "QUERY", description = "A SELECT over the raw and views schemas.")
  String query = "";

  @Mixin FormatOption format = new FormatOption();

  @Override
  public int run(Session session) {
    session
        .engine()
        .exports()
        .query(query, format.choose(session.terminal()), session.terminal().out());
    return Exit.DONE;
  }
}
