package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.manage.connect.StreamListing;
import dev.rowkeep.spi.Slugs;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Ask a connection's source what it offers. 'edit' chooses among it.",
    footer = {"%nExample:", "  rowkeep streams crm"})
final class StreamsCommand implements Subcommand {
  @Parameters(paramLabel = "NAME", description = "A connection.")
  String name = "";

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    List<StreamListing> streams =
        session.engine().connections().discover(name, session.caller()).stream()
            .map(StreamListing::of)
            .toList();
    json.report(
        session.terminal(),
        streams,
        () ->
            session
                .terminal()
                .printTable(
                    List.of("Stream", "On", "Mode", "Key", "Cursor", "About rows", "Note"),
                    streams.stream().map(StreamsCommand::line).toList()));
    return Exit.DONE;
  }

  private static List<String> line(StreamListing stream) {
    List<String> notes = new ArrayList<>();
    if (stream.presence() != StreamChoice.Presence.KNOWN) {
      notes.add(Slugs.of(stream.presence()));
    }
    if (!stream.loadingColumns().isEmpty()) {
      notes.add(Words.count(stream.loadingColumns().size(), "loading column") + " left behind");
    }
    String cursor = stream.cursor() == null ? stream.suggestedCursor() : stream.cursor();
    String cursorMark =
        stream.cursorIsFixed()
            ? " (fixed)"
            : cursor != null && cursor.equals(stream.suggestedCursor()) ? " (suggested)" : "";
    return List.of(
        stream.stream(),
        stream.on() ? "yes" : "no",
        Slugs.of(stream.mode()),
        stream.key().isEmpty()
            ? "-"
            : String.join(", ", stream.key()) + (stream.keyIsFixed() ? " (fixed)" : ""),
        cursor == null ? "-" : cursor + cursorMark,
        stream.estimatedRows() == null ? "" : Words.number(stream.estimatedRows()),
        String.join("; ", notes));
  }
}
