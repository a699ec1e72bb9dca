package dev.rowkeep.engine.output.view;

import org.jspecify.annotations.Nullable;

/**
 * How to publish; null keeps what is there.
 *
 * @param slug what follows /p/ in the address
 * @param unguessable whether random letters are added to the slug
 * @param live how often a visit may refresh the table, such as 5m, or "off"
 */
public record PageEdit(
    String slug,
    @Nullable String title,
    @Nullable Boolean unguessable,
    @Nullable Boolean download,
    @Nullable String live) {}
