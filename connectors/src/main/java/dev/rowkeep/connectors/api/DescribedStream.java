package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.StreamInfo.Trait;
import dev.rowkeep.spi.Warning;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One stream of an API, and the ways to read it.
 *
 * @param entry its record in the API's own list of streams, if there is such a list
 */
record DescribedStream(String name, Endpoint endpoint, JsonNode entry) {
  /** SaaS sources start on a full refresh; the mode after it is the one to suggest. */
  private static final List<Mode> SAAS_MODES =
      List.of(
          Mode.OVERWRITE,
          Mode.INCREMENTAL_DEDUP,
          Mode.MIRROR,
          Mode.OVERWRITE_DEDUP,
          Mode.APPEND,
          Mode.INCREMENTAL);

  /** The usual limit of a table. With more, a column is made only once a record fills it. */
  private static final int MOST_DECLARED = 1000;

  StreamInfo describe(boolean isSaas) {
    boolean incremental = endpoint.has("since-param") || endpoint.has("changes");
    String cursor = endpoint.get("cursor").orElse(null);
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    if (endpoint.has("changes") || (incremental && cursor != null)) {
      traits.add(Trait.FIXED_CURSOR);
    }
    if (endpoint.isOn("deletes")) {
      traits.add(Trait.LISTS_KEYS);
    }
    if (endpoint.isOn("sparse")) {
      traits.add(Trait.SPARSE);
    }
    return new StreamInfo(
        name,
        columnsInEntry().map(ColumnList::fields).orElse(List.of()),
        endpoint.lines("key"),
        (isSaas ? SAAS_MODES : List.of(Mode.values()))
            .stream()
                .filter(mode -> mode != Mode.LOG && (incremental || !mode.needsCursor()))
                .toList(),
        cursor,
        null,
        traits);
  }

  private Optional<ColumnList> columnsInEntry() {
    return endpoint
        .get("columns.list")
        .map(
            path -> ColumnList.of(endpoint.block("columns"), Trees.objects(Trees.at(entry, path))));
  }

  ReadResult read(ReadRequest request, Sink sink, ApiClient client, SourceContext context) {
    sink.keepWhole(Set.copyOf(endpoint.lines("whole")));
    if (Vocabulary.PER_RECORD.stream().noneMatch(endpoint::has)) {
      return readPages(request, sink, client, context);
    }
    Lists lists = new Lists(client);
    Instant started = context.clock().instant();
    Consumer<List<ObjectNode>> asJson = records -> sendJson(records, request, sink);
    if (!endpoint.has("columns")) {
      return readRecords(request, endpoint, asJson, sink, client, started);
    }
    Endpoint block = endpoint.block("columns");
    ColumnList listed = columnsInEntry().orElseGet(() -> ColumnList.of(block, lists.all(block)));
    Trimmer trimmer = new Trimmer(endpoint);
    ColumnList steady = listed.only(column -> !trimmer.isVolatile(column));
    if (steady.fields().size() < listed.fields().size()) {
      sink.notice(Trimmer.VOLATILE);
    }
    ColumnList all = steady.only(request::wants);
    ColumnList columns = request.extent() == Extent.KEYS ? all.only(request.key()::contains) : all;
    // The columns join the settings, so that a change in them makes a bookmark stale.
    Endpoint stream =
        endpoint.fill(Map.of("columns", all.ids())).with("columns.found", all.fields().toString());
    if (all.fields().size() < steady.fields().size()) {
      sink.declare(steady.fields());
      stream = askingFor(all, stream);
    }
    if (columns.fields().size() > MOST_DECLARED) {
      sink.declare(columns.fields());
      sink.warn(
          new Warning(
              "columns-in-use",
              "This stream has %,d properties, more than a table can hold, so it has columns only for those that are in use. Another gets its column once a record fills it."
                  .formatted(columns.fields().size())));
      Consumer<List<ObjectNode>> filledCells =
          records -> asJson.accept(records.stream().map(columns::filledCells).toList());
      return readRecords(request, stream, filledCells, sink, client, started);
    }
    sink.columns(columns.fields());
    try (RowWriter rows = sink.rows()) {
      return readRecords(
          request,
          stream,
          records -> {
            records.forEach(record -> rows.write(columns.cells(record)));
            context.progress().rows(records.size());
          },
          sink,
          client,
          started);
    }
  }

  /** For an API that sends every column unless a parameter names some. */
  private static Endpoint askingFor(ColumnList columns, Endpoint stream) {
    return stream
        .get("columns.ask")
        .map(parameter -> stream.withRepeated(parameter, columns.ids()))
        .orElse(stream);
  }

  private static void sendJson(List<ObjectNode> records, ReadRequest request, Sink sink) {
    if (request.extent() == Extent.KEYS) {
      List<String> holders = request.key().stream().map(path -> path.split("\\.", 2)[0]).toList();
      records.forEach(record -> record.retain(holders));
    }
    if (!records.isEmpty()) {
      String array = Trees.MAPPER.createArrayNode().addAll(records).toString();
      sink.json(array.getBytes(StandardCharsets.UTF_8));
    }
  }

  private static ReadResult readRecords(
      ReadRequest request,
      Endpoint stream,
      Consumer<List<ObjectNode>> output,
      Sink sink,
      ApiClient client,
      Instant started) {
    Lists lists = new Lists(client);
    if (request.extent() == Extent.KEYS) {
      new RecordFeed(stream.with("details", ""), lists, output, notice -> {}).everything();
      return new ReadResult(null, false, null, lists.metACap());
    }
    String basis = stream.basis();
    Optional<Bookmark> last =
        Bookmark.parse(request.state())
            .filter(mark -> stream.has("changes") && mark.suffices(stream, basis, started));
    RecordFeed feed = new RecordFeed(stream, lists, output, sink::notice);
    last.ifPresentOrElse(mark -> feed.changesSince(mark.since(stream)), feed::everything);
    Bookmark next =
        new Bookmark(
            client.noLaterThanOrigin(started), last.map(Bookmark::wholeAt).orElse(started), basis);
    if (lists.metACap()) {
      sink.warn(
          new Warning(
              "list-capped",
              "The service lists only the first records of this stream, and has more. Rows that it no longer lists are kept, so deletions are not seen."));
    }
    return new ReadResult(next.state(), false, null, lists.metACap());
  }

  private ReadResult readPages(
      ReadRequest request, Sink sink, ApiClient client, SourceContext context) {
    String cursor = request.cursor();
    Pager.Memory memory = Pager.Memory.of(name, context);
    if (cursor == null) {
      Pager pager = new Pager(new PageRequests(endpoint, client, Map.of()), memory);
      ReadAhead.copy(List.of(), pager, sink, page -> {});
      return ReadResult.DONE;
    }
    HighWater mark = new HighWater(endpoint, cursor, request.state(), context.clock().instant());
    Pager pager = new Pager(new PageRequests(endpoint, client, mark.filter()), memory);
    ReadAhead.copy(List.of(), pager, sink, mark::observe);
    // Many APIs send the newest first, so no earlier page is a safe place to resume from.
    return new ReadResult(mark.state(), false, null);
  }
}
