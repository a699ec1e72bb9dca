package dev.rowkeep.engine.sync.iceberg;

import dev.rowkeep.spi.Problem;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One line between Rowkeep and its Spark driver. The first is a call of "start" with the settings;
 * each later call of a method of {@link Lake} is answered by counts of rows and then one reply.
 *
 * @param value the call's argument or the reply's result, as JSON
 */
public record DriverMessage(
    @Nullable String call, @Nullable String value, @Nullable Problem problem, long rows) {
  /** The settings by their variables, and a folder for scratch files. */
  public record Start(Map<String, String> settings, String scratchFolder) {
    @Override
    public String toString() {
      return "Start" + settings.keySet();
    }
  }

  public boolean isProgress() {
    return value == null && problem == null;
  }

  @Override
  public String toString() {
    return "DriverMessage[" + call + "]";
  }
}
