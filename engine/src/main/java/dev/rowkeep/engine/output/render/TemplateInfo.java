package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.spi.Problem;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A template as users see it.
 *
 * @param table as CONNECTION/STREAM
 * @param settings with their secrets hidden
 * @param follows the file that its text is read from again before each batch, if there is one
 * @param obstacle why it cannot render now, if it cannot
 * @param cannotLeaveOut why single rows cannot be taken out, if they cannot
 * @param extension that of its latest output, or empty
 * @param warnings what views give away by showing its outputs
 */
public record TemplateInfo(
    String name,
    String title,
    String table,
    String kind,
    boolean billed,
    Map<String, String> settings,
    @Nullable String follows,
    List<Mapped> variables,
    List<String> where,
    Filter.Match match,
    Policy policy,
    @Nullable Problem obstacle,
    @Nullable String cannotLeaveOut,
    @Nullable Batch lastBatch,
    boolean publicOutputs,
    String extension,
    List<String> warnings) {

  /** A variable, and the name of its column or its constant. */
  public record Mapped(
      String name, @Nullable String column, @Nullable String constant, boolean required) {}
}
