package dev.rowkeep.engine.schedule.alert;

import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.SignedWebhooks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place that alerts go to, as it may be shown.
 *
 * @param on false once its receiver has asked for no more, until a test gets through
 * @param problem why the last delivery failed, if it did
 */
public record Channel(
    String name,
    Target.Kind kind,
    String host,
    List<String> to,
    boolean on,
    @Nullable Problem problem) {

  public String destination() {
    return to.isEmpty() ? host : String.join(", ", to);
  }

  Channel after(SignedWebhooks.Attempt attempt) {
    return new Channel(
        name, kind, host, to, attempt.delivered() || (on && !attempt.gone()), attempt.problem());
  }
}
