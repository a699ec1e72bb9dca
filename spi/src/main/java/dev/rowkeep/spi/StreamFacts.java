package dev.rowkeep.spi;

import java.util.List;

/**
 * What a database knows of a table beyond its {@link StreamInfo}.
 *
 * @param references the streams that its foreign keys point at
 * @param indexed the columns that an index starts with
 * @param isEmpty whether it was found to have no rows, which an estimate of 0 does not prove
 */
public record StreamFacts(List<String> references, List<String> indexed, boolean isEmpty) {}
