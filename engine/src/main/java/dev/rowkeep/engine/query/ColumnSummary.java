package dev.rowkeep.engine.query;

import java.util.List;

/**
 * What a column holds in some rows. Texts that differ only in capitals count as one value.
 *
 * @param commonest the most frequent first
 */
public record ColumnSummary(long rows, long empty, long distinct, List<Facets.Value> commonest) {}
