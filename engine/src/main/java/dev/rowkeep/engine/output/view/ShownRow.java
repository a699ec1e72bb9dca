package dev.rowkeep.engine.output.view;

import dev.rowkeep.engine.query.Grid;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row as a page shows it. Its colour is that of the first such highlight that it meets. */
public record ShownRow(List<Item> items, Highlight.@Nullable Colour colour) {
  /** A cell with its column's button and the badges that it has earned. */
  public record Item(Grid.Cell cell, String button, List<Highlight> badges) {}

  /** The grid must come from {@link ViewRows#highlighted}. */
  public static List<ShownRow> of(View view, Grid grid) {
    return grid.rows().stream().map(row -> of(view, row)).toList();
  }

  ShownRow and(Item item) {
    return new ShownRow(Stream.concat(items.stream(), Stream.of(item)).toList(), colour);
  }

  private static ShownRow of(View view, Grid.Row row) {
    Iterator<String> met = row.extras().iterator();
    List<Item> items = new ArrayList<>();
    Highlight.Colour colour = null;
    for (View.Shown column : view.columns()) {
      List<Highlight> badges = new ArrayList<>();
      for (Highlight highlight : column.presentation().highlights()) {
        boolean applies = Boolean.parseBoolean(met.next());
        if (applies && !highlight.badge().isEmpty()) {
          badges.add(highlight);
        } else if (applies && colour == null) {
          colour = highlight.colour();
        }
      }
      items.add(new Item(row.cells().get(items.size()), column.presentation().button(), badges));
    }
    return new ShownRow(items, colour);
  }
}
