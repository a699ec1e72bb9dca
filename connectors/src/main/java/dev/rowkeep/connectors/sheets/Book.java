package dev.rowkeep.connectors.sheets;

import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.Sink;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** A Google Sheet as one run finds it, shared or private. */
interface Book {
  /** The tabs with cells, in order. These ids help to know tabs that have since been hidden. */
  List<SheetTab> tabs(Collection<String> knownIds);

  Optional<SheetTab> withId(String id);

  /** Letter case does not count; punctuation does. */
  Optional<SheetTab> named(String name);

  SheetTab first();

  /** What an xlsx export calls the tab, if that is how it is read. */
  default String exportName(SheetTab tab) {
    return tab.title();
  }

  void read(SheetTab tab, ReadRequest request, Sink sink);

  /** The tab of that name among these, in the same letter case if there is one. */
  static Optional<SheetTab> named(Collection<SheetTab> tabs, String name) {
    return tabs.stream()
        .filter(tab -> tab.title().equals(name))
        .findFirst()
        .or(() -> tabs.stream().filter(tab -> tab.title().equalsIgnoreCase(name)).findFirst());
  }
}
