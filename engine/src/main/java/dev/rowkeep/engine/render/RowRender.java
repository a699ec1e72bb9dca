package dev.rowkeep.engine.render;

import org.jspecify.annotations.Nullable;

/**
 * Where one row stands with one template.
 *
 * @param key the row's key, or its id in a table without one
 * @param reason why it is invalid or failed, or empty
 * @param render the id of its latest render that still has an output, whatever the row's state
 * @param extension that output's, or empty
 * @param output where the operator finds that output
 */
public record RowRender(
    long row,
    String key,
    RowState state,
    String reason,
    @Nullable Long render,
    String extension,
    @Nullable String output) {}
