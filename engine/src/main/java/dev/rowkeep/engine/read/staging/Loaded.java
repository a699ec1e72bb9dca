package dev.rowkeep.engine.read.staging;

import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Warning;
import java.util.List;

/** What a format's reader put into a {@link TextTable}, and how it understood its input. */
public record Loaded(
    List<Field> fields, long rows, String dialect, List<Warning> warnings, FieldGaps gaps) {
  public Loaded(List<Field> fields, long rows, String dialect, List<Warning> warnings) {
    this(fields, rows, dialect, warnings, FieldGaps.NONE);
  }
}
