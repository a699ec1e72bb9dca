package dev.rowkeep.connectors.web;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Http.Request;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.Waits;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Sends one source's API requests signed in, no faster than its rate, and waits out its limits. */
public final class PatientClient {
  private static final int MAX_WAITS = 6;
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);

  private final Credentials credentials;
  private final SourceContext context;
  private final Duration spacing;
  private final Duration firstWait;
  private final List<String> spentQuotas;
  private long nextSlot = System.nanoTime();

  /**
   * @param spacing the least time from one request to the next
   * @param firstWait the pause after a refusal that names no time; it doubles with each refusal
   * @param spentQuotas words that mark a limit which no short wait lifts
   */
  public PatientClient(
      Credentials credentials,
      SourceContext context,
      Duration spacing,
      Duration firstWait,
      List<String> spentQuotas) {
    this.spentQuotas = spentQuotas;
    this.credentials = credentials;
    this.context = context;
    this.spacing = spacing;
    this.firstWait = firstWait;
  }

  /** The final reply, whatever its status. */
  public Reply send(Request request) {
    for (int waits = 0; ; waits++) {
      Reply reply = credentials.send(request, this::inTurn);
      Duration backoff = firstWait.multipliedBy(1L << waits);
      Optional<Duration> wait = waitFor(reply, backoff);
      if (wait.isEmpty() || waits == MAX_WAITS) {
        return reply;
      }
      if (wait.get().compareTo(LONGEST_WAIT) > 0) {
        throw new RowkeepException(
            ErrorCode.HTTP_STATUS,
            "%s answered HTTP %d: its rate limit is used up for the next %d minutes."
                .formatted(Urls.host(reply.address()), reply.status(), wait.get().toMinutes()),
            "Sync again after that, sync less often, or use an incremental mode.");
      }
      Waits.pause(wait.get(), context.progress());
    }
  }

  public List<String> secrets() {
    return credentials.secrets();
  }

  private Reply inTurn(Request request) {
    Waits.pause(Duration.ofNanos(nextSlot - System.nanoTime()), context.progress());
    nextSlot = System.nanoTime() + spacing.toNanos();
    // Quick retries would only prolong a rate limit.
    Request once =
        request.finalWhen(reply -> reply.status() == 429 || saysToRetry(reply).isPresent());
    return context.http().send(once, context.progress());
  }

  /** Stripe and others say in a header whether a failed request is worth sending again. */
  private static Optional<Boolean> saysToRetry(Reply reply) {
    return reply
        .header("stripe-should-retry")
        .or(() -> reply.header("x-should-retry"))
        .filter(value -> !reply.isSuccess())
        .map(Boolean::valueOf);
  }

  /** Empty unless the reply is a rate limit, which some APIs send as 403. */
  private Optional<Duration> waitFor(Reply reply, Duration backoff) {
    Optional<Boolean> told = saysToRetry(reply);
    if (told.isPresent()) {
      return told.get() ? reply.retryAfter().or(() -> Optional.of(backoff)) : Optional.empty();
    }
    if (reply.status() != 429 && reply.status() != 403) {
      return Optional.empty();
    }
    if (spentQuotas.stream().anyMatch(reply.body().text()::contains)) {
      throw new RowkeepException(
          ErrorCode.HTTP_STATUS,
          "%s answered HTTP %d: the plan's quota of requests is used up.%s"
              .formatted(
                  Urls.host(reply.address()),
                  reply.status(),
                  Replies.explanation(reply, secrets())),
          "Sync again once it is refilled, sync less often, or use an incremental mode.");
    }
    Optional<Duration> asked = reply.retryAfter().or(() -> untilReset(reply));
    boolean limited =
        reply.status() == 429
            || reply.body().text().toLowerCase(Locale.ROOT).contains("rate limit");
    return asked.or(() -> limited ? Optional.of(backoff) : Optional.empty());
  }

  private Optional<Duration> untilReset(Reply reply) {
    if (!reply.header("x-ratelimit-remaining").orElse("").equals("0")) {
      return Optional.empty();
    }
    long now = context.clock().instant().getEpochSecond();
    return reply
        .header("x-ratelimit-reset")
        .filter(reset -> reset.matches("\\d{1,10}"))
        .map(Long::parseLong)
        // APIs give either a moment or a number of seconds to wait.
        .map(reset -> Duration.ofSeconds(Math.max(1, reset > now / 2 ? reset - now : reset)));
  }
}
