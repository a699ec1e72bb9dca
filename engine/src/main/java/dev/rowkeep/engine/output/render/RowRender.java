package dev.rowkeep.engine.output.render;

import org.jspecify.annotations.Nullable;

/**
 * Where one row stands with one template.
 *
 * @param key the row's key, or its id in a table without one
 * @param reason why it is invalid or failed, or empty
 * @param render the id of its latest render that still has an output, whatever the row's state
 * @param extension that output's, or empty
 * @param output where that output is found: a path, or over HTTP a link
 */
public record RowRender(
    long row,
    String key,
    RowState state,
    String reason,
    @Nullable Long render,
    String extension,
    @Nullable String output) {
  public RowRender foundAt(String place) {
    return new RowRender(row, key, state, reason, render, extension, place);
  }
}
