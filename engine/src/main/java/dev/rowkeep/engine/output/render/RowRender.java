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
 * @param address where anyone gets its current output, if the template is public and is for the row
 */
public record RowRender(
    long row,
    String key,
    RowState state,
    String reason,
    @Nullable Long render,
    String extension,
    @Nullable String output,
    @Nullable String address) {
  public RowRender foundAt(String place) {
    return new RowRender(row, key, state, reason, render, extension, place, address);
  }

  /** With the server's own address before the path of its public one. */
  public RowRender servedFrom(String base) {
    return new RowRender(
        row,
        key,
        state,
        reason,
        render,
        extension,
        output,
        address == null ? null : base + address);
  }
}
