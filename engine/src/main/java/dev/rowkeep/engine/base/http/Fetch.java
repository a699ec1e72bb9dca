package dev.rowkeep.engine.base.http;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Http.Body;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Waits;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import okhttp3.Call;
import okhttp3.Cookie;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** One request from start to end: its redirects, its retries and its deadline. */
final class Fetch {
  private static final int ATTEMPTS = 4;
  private static final int PATIENT_ATTEMPTS = 7;
  private static final int MAX_REDIRECTS = 10;
  private static final Duration FIRST_BACKOFF = Duration.ofMillis(100);
  private static final Duration LONGEST_RETRY_AFTER = Duration.ofMinutes(5);
  private static final Set<Integer> TRANSIENT = Set.of(408, 429, 500, 502, 503, 504);

  private final Clients clients;
  private final Settings settings;
  private final Http.Request request;
  private final Progress progress;
  private final Receiver receiver;
  private final Thread caller = Thread.currentThread();
  private final long deadline;
  private final Request first;

  private volatile Request hop;
  private volatile @Nullable Call call;
  private volatile @Nullable RuntimeException stopped;
  private boolean receiving;

  Fetch(
      Clients clients,
      Settings settings,
      Http.Request request,
      @Nullable Path target,
      Progress progress) {
    this.clients = clients;
    this.settings = settings;
    this.request = request;
    this.progress = progress;
    this.receiver = new Receiver(settings, target, progress);
    this.deadline = System.nanoTime() + settings.duration(Option.TOTAL_TIMEOUT).toNanos();
    this.first = Hops.first(request);
    this.hop = first;
  }

  Reply run() {
    progress.checkCancelled();
    Future<?> watch = clients.watch(this::stopIfDue);
    try {
      return withRetries();
    } finally {
      watch.cancel(false);
    }
  }

  private Reply withRetries() {
    Duration backoff = FIRST_BACKOFF;
    for (int attempt = 1; ; attempt++) {
      boolean last =
          attempt == (request.patient() ? PATIENT_ATTEMPTS : ATTEMPTS) || !request.repeatable();
      Duration wait = backoff;
      try {
        Reply reply = followRedirects();
        if (last || !TRANSIENT.contains(reply.status()) || request.isFinal().test(reply)) {
          return reply;
        }
        wait = reply.retryAfter().orElse(backoff);
        if (wait.compareTo(LONGEST_RETRY_AFTER) > 0 || wait.toNanos() > nanosLeft()) {
          return reply;
        }
      } catch (IOException e) {
        stopIfDue();
        RuntimeException reason = stopped;
        if (reason != null) {
          throw reason;
        }
        RowkeepException failure = FetchErrors.of(e, hop.url(), receiving, settings);
        if (last || attempt >= ATTEMPTS || !worthRetrying(failure.problem().code(), attempt)) {
          throw failure;
        }
      }
      Waits.pause(wait, progress);
      backoff = backoff.multipliedBy(3);
    }
  }

  /** A time-out has already cost a long wait, so it gets one more try only. */
  private static boolean worthRetrying(ErrorCode code, int attempt) {
    return code == ErrorCode.UNREACHABLE
        || code == ErrorCode.CUT_SHORT
        || (code == ErrorCode.TIMED_OUT && attempt == 1);
  }

  private Reply followRedirects() throws IOException {
    hop = first;
    receiving = false;
    List<Cookie> cookies = new ArrayList<>();
    for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      Call current = clients.newCall(Hops.withCookies(hop, cookies));
      call = current;
      try (Response response = current.execute()) {
        Request next = request.followsRedirects() ? Hops.after(hop, response) : null;
        if (next == null) {
          receiving = true;
          Body body = receiver.receive(response);
          return new Reply(response.code(), hop.url().toString(), headersOf(response), body);
        }
        cookies.addAll(Cookie.parseAll(hop.url(), response.headers()));
        hop = next;
      }
    }
    throw FetchErrors.badRedirect(hop.url(), "more than " + MAX_REDIRECTS + " times");
  }

  private static Map<String, String> headersOf(Response response) {
    Map<String, String> headers = new HashMap<>();
    for (int i = 0; i < response.headers().size(); i++) {
      headers.merge(
          response.headers().name(i).toLowerCase(Locale.ROOT),
          response.headers().value(i),
          (earlier, later) -> earlier + ", " + later);
    }
    return headers;
  }

  private long nanosLeft() {
    return deadline - System.nanoTime();
  }

  /** A blocked socket read notices neither an interrupt nor a cancelled run, so this ends it. */
  private void stopIfDue() {
    try {
      progress.checkCancelled();
      if (caller.isInterrupted()) {
        throw Waits.interrupted();
      }
      if (nanosLeft() <= 0) {
        throw FetchErrors.tookTooLong(hop.url(), settings);
      }
    } catch (RuntimeException reason) {
      stopped = reason;
      Call current = call;
      if (current != null) {
        current.cancel();
      }
    }
  }
}
