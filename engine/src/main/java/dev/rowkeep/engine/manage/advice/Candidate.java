package dev.rowkeep.engine.manage.advice;

import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.StreamFacts;
import dev.rowkeep.spi.StreamInfo;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A stream, with all that is known of it.
 *
 * @param facts null unless the source is a database
 * @param saved null if the connection has not seen it yet
 */
record Candidate(StreamInfo info, @Nullable StreamFacts facts, @Nullable StreamChoice saved) {
  String name() {
    return info.name();
  }

  List<String> columns() {
    return info.fields().stream().map(Field::name).toList();
  }

  /** Null when unknown, as it is for a table whose statistics wrongly say 0. */
  @Nullable Long rows() {
    return facts != null && !facts.isEmpty() && Objects.equals(info.estimatedRows(), 0L)
        ? null
        : info.estimatedRows();
  }

  /** The key that the source declares, or else the one that the user chose. */
  List<String> key() {
    return info.key().isEmpty() && saved != null ? saved.choices().key() : info.key();
  }

  boolean offers(Mode mode) {
    return info.modes().contains(mode);
  }

  boolean hasFixedCursor() {
    return info.is(StreamInfo.Trait.FIXED_CURSOR);
  }

  /** Whether finding the rows after a value of this column means reading the whole table. */
  boolean lacksIndexOn(String column) {
    return facts != null && !facts.indexed().contains(column);
  }
}
