package dev.rowkeep.connectors.sheets;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.StreamInfo;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Keeps each stream on its tab. A name or a place finds a tab once; from then on its id does, so
 * that renaming and reordering tabs changes no table.
 */
final class TabPins {
  private static final String ID = "tab id";
  private static final String IDS = "tab ids";
  private static final String NAMED = "tab name";
  private static final String FIRST_TAB = "first tab";

  private final Book book;
  private final SheetLink link;
  private final SourceContext context;

  /** Tabs' ids by the names of their streams. */
  private final Map<String, String> ids = new LinkedHashMap<>();

  TabPins(Book book, SheetLink link, SourceContext context) {
    this.book = book;
    this.link = link;
    this.context = context;
    context.settled(IDS).ifPresent(this::load);
  }

  /** The tab that the link points at, or else the one that was first. */
  SheetTab linkedTab() {
    String id = link.gid() != null ? link.gid() : context.settled(ID).orElse(null);
    SheetTab tab = id != null ? withId(id) : link.sheet() != null ? find(link.sheet()) : first();
    if (link.gid() != null && link.sheet() != null && context.settled(ID).isEmpty()) {
      if (book.named(link.sheet()).filter(named -> !Objects.equals(id, named.id())).isPresent()) {
        throw SheetTab.notFound(
            "The link names the tab '%s', but has the id of another.".formatted(link.sheet()));
      }
      context.settle(ID, link.gid());
    }
    if (link.gid() == null && tab.id() != null) {
      context.settle(ID, tab.id());
      context.settle(FIRST_TAB, "");
    }
    return tab;
  }

  private SheetTab first() {
    SheetTab tab = book.first();
    String before = context.settled(FIRST_TAB).orElse(tab.title());
    if (!before.equals(tab.title())) {
      return book.named(before)
          .filter(moved -> moved.id() != null)
          .orElseThrow(
              () ->
                  SheetTab.notFound(
                      ("The sheet's first tab was '%s' and is now '%s'. Google does not tell"
                              + " whether it was renamed or is another tab.")
                          .formatted(before, tab.title())));
    }
    context.settle(FIRST_TAB, tab.title());
    return tab;
  }

  /** The tab that had this name when it was first read. */
  Map<String, SheetTab> named(String name, boolean asCsv) {
    for (Map.Entry<String, String> pin : ids.entrySet()) {
      if (pin.getKey().equalsIgnoreCase(name)) {
        return Map.of(pin.getKey(), withId(pin.getValue()));
      }
    }
    // A stream that began without the setting carries on, if it is the same tab.
    List<String> known = context.knownStreams();
    boolean isLone = known.contains(StreamInfo.LONE) && (asCsv || known.size() == 1);
    if (isLone && context.settled(NAMED).equals(Optional.of(name))) {
      return Map.of(StreamInfo.LONE, linkedTab());
    }
    SheetTab tab = find(name);
    if (isLone && isLinked(tab)) {
      context.settle(NAMED, tab.id() == null ? "" : name);
      return Map.of(StreamInfo.LONE, tab.id() == null ? tab : linkedTab());
    }
    if (ids.isEmpty() && known.stream().anyMatch(name::equalsIgnoreCase)) {
      refuseLookAlike(tab);
    }
    String stream = name.equalsIgnoreCase(tab.title()) ? tab.title() : name;
    pin(Map.of(stream, tab));
    return Map.of(stream, tab);
  }

  private boolean isLinked(SheetTab tab) {
    String id = link.gid() != null ? link.gid() : context.settled(ID).orElse(null);
    return id == null ? tab.title().equals(book.first().title()) : id.equals(tab.id());
  }

  /** Connections stored in format 7 got their tab's name by a match that ignored punctuation. */
  private void refuseLookAlike(SheetTab named) {
    if (link.gid() == null || link.gid().equals(named.id())) {
      return;
    }
    Optional<String> linked = book.withId(link.gid()).map(SheetTab::title);
    if (linked.isPresent() && ExportNames.lookAlike(linked.get(), named.title())) {
      throw new RowkeepException(
              ErrorCode.STREAM_GONE,
              "The link points at the tab '%s', but the table was filled from the tab '%s'."
                  .formatted(linked.get(), named.title()),
              "Set the tab to the first of these and turn its new stream on, or give the second"
                  + " one's link as the address.")
          .with(Remedy.set(SheetsConnector.TAB, linked.get()));
    }
  }

  /** Every tab, under the name that it had when it was first seen. */
  Map<String, SheetTab> all() {
    List<SheetTab> tabs = book.tabs(ids.values());
    if (tabs.isEmpty()) {
      throw new RowkeepException(
          ErrorCode.EMPTY_REPLY, "The sheet has no tab with cells.", "Check that it has its data.");
    }
    Map<String, String> streamsById = new LinkedHashMap<>();
    ids.forEach((stream, id) -> streamsById.putIfAbsent(id, stream));
    // A tab that was deleted and made again, as an import does, takes over its name's stream.
    List<String> taken =
        tabs.stream()
            .map(SheetTab::id)
            .filter(streamsById::containsKey)
            .map(streamsById::get)
            .toList();
    Map<String, SheetTab> streams = new LinkedHashMap<>();
    for (SheetTab tab : tabs) {
      String pinned = streamsById.get(tab.id());
      streams.put(
          pinned != null
              ? pinned
              : streamFor(tab, name -> !taken.contains(name) && !streams.containsKey(name)),
          tab);
    }
    pin(streams);
    return streams;
  }

  /** A stream that was found before its tab's title was known keeps the export's name. */
  private String streamFor(SheetTab tab, Predicate<String> isFree) {
    String exported = book.exportName(tab);
    List<String> known = exported.equals(tab.title()) ? List.of() : context.knownStreams();
    return Stream.concat(
            Stream.of(tab.title(), exported).filter(known::contains), Stream.of(tab.title()))
        .filter(isFree)
        .findFirst()
        .orElse("%s (%s)".formatted(tab.title(), tab.id() == null ? "other" : tab.id()));
  }

  private SheetTab withId(String id) {
    return book.withId(id)
        .orElseThrow(
            () ->
                SheetTab.notFound(
                    "The tab with the id %s was deleted, or is not a grid of cells."
                        .formatted(id)));
  }

  private SheetTab find(String name) {
    return book.named(name)
        .orElseThrow(
            () ->
                SheetTab.notFound(
                    "The sheet has no tab called '%s'. It has: %s."
                        .formatted(
                            name,
                            book.tabs(List.of()).stream()
                                .map(SheetTab::title)
                                .collect(joining(", ")))));
  }

  private void load(String json) {
    try {
      new ObjectMapper()
          .readTree(json)
          .properties()
          .forEach(pin -> ids.put(pin.getKey(), pin.getValue().asText()));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void pin(Map<String, SheetTab> streams) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ids.forEach(json::put);
    streams.forEach(
        (stream, tab) -> {
          if (tab.id() != null) {
            json.put(stream, tab.id());
          }
        });
    context.settle(IDS, json.isEmpty() ? "" : json.toString());
  }
}
