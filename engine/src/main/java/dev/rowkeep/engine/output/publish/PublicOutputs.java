package dev.rowkeep.engine.output.publish;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.output.render.OutputAddresses;
import dev.rowkeep.engine.store.Store;
import java.time.Clock;

/**
 * Answers for rows' public addresses. It asks the store again only after something there was
 * committed. A server needs one.
 */
public final class PublicOutputs {
  private static final int LOOK_UPS_AT_ONCE = 2;
  private static final int LONGEST_LINE = 100;
  private static final int MOST_REMEMBERED = 20_000;

  private final Store store;
  private final OutputAddresses addresses;
  private final Allowances allowances;
  private final VisitorQueue lookUps = new VisitorQueue(LOOK_UPS_AT_ONCE, LONGEST_LINE);
  private final Cache<String, Known> known =
      Caffeine.newBuilder().maximumSize(MOST_REMEMBERED).executor(Runnable::run).build();

  /** What was found while the store's mark was this. */
  private record Known(Object mark, OutputAddresses.Found found) {}

  public PublicOutputs(Store store, OutputAddresses addresses, Settings settings, Clock clock) {
    this.store = store;
    this.addresses = addresses;
    this.allowances = new Allowances(settings.count(Option.PUBLIC_RATE), clock);
  }

  /** Each look-up in the store, and so each guess, counts against the visitor's allowance. */
  public OutputAddresses.Found find(String token, String visitor) {
    Object mark = store.endedChangesMark();
    Known earlier = known.getIfPresent(token);
    if (earlier != null && earlier.mark().equals(mark)) {
      return earlier.found();
    }
    allowances.require(visitor);
    allowances.spend(visitor);
    OutputAddresses.Found found =
        lookUps.during(() -> addresses.find(token)).orElseThrow(PublicView::notPublished);
    known.put(token, new Known(mark, found));
    return found;
  }
}
