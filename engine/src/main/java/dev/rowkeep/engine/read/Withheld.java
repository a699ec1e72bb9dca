package dev.rowkeep.engine.read;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What was kept out of a staged read.
 *
 * @param fields the places of the fields that were emptied, and get no column
 * @param absent the private columns that the source does not have; null if the read cannot tell
 * @param heirs new columns that were treated as a private one that has just vanished
 */
public record Withheld(Set<Integer> fields, @Nullable List<String> absent, List<Heir> heirs) {

  public static final Withheld NOTHING = new Withheld(Set.of(), null, List.of());

  /** A column that may be the private column {@code former} under a new name. */
  public record Heir(String name, String former) {}
}
