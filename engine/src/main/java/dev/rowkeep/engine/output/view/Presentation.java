package dev.rowkeep.engine.output.view;

import java.util.List;

/**
 * What a page makes of one of its view's columns. Only shown columns have this, so a count or a
 * badge never tells of another.
 *
 * @param facet whether its values are offered with their counts
 * @param button the text of the button that stands for each link; empty for plain links
 */
public record Presentation(boolean facet, String button, List<Highlight> highlights) {
  static final Presentation PLAIN = new Presentation(false, "", List.of());
}
