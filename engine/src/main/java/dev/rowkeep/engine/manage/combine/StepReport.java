package dev.rowkeep.engine.manage.combine;

import dev.rowkeep.engine.store.table.Slot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one step does to the rows, or why it cannot.
 *
 * @param step as it was given, with the guesses filled in
 * @param columns those that the rows have before it
 * @param notes by the part of the step that each is about
 */
public record StepReport(CombineStep step, List<Slot> columns, List<Note> notes) {
  public enum Part {
    RESULT,
    GAPS,
    REPEATS,
    NAME_ERROR,
    ERROR
  }

  public record Note(Part part, String text) {}

  public @Nullable String about(Part part) {
    List<String> texts = notes.stream().filter(n -> n.part() == part).map(Note::text).toList();
    return texts.isEmpty() ? null : String.join(" ", texts);
  }

  public boolean hasFailed() {
    return about(Part.ERROR) != null || about(Part.NAME_ERROR) != null;
  }
}
