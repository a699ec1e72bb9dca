package dev.rowkeep.engine.output.publish;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.schedule.ScheduleLimits;
import dev.rowkeep.engine.schedule.Scheduler;
import dev.rowkeep.engine.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Answers the visitors of published views: from memory when it can, and else with a few queries at
 * a time, so that syncs and the owner's pages keep their share. A server needs one.
 */
public final class PublicPages {
  private static final int QUERIES_AT_ONCE = 2;
  private static final int DOWNLOADS_AT_ONCE = 4;
  private static final int LONGEST_LINE = 100;
  private static final long LARGEST_HELD_DOWNLOAD = 2 << 20;
  private static final int BYTES_PER_ENTRY = 512;
  private static final String CSV = "csv";
  private static final String JSON = "json";

  private final Spool spool;
  private final Clock clock;
  private final Directory directory;
  private final PublicReader reader;
  private final LiveMode liveMode;
  private final Allowances allowances;
  private final Cache<Key, HeldReply> replies;
  private final VisitorQueue queries = new VisitorQueue(QUERIES_AT_ONCE, LONGEST_LINE);
  private final VisitorQueue downloads = new VisitorQueue(DOWNLOADS_AT_ONCE, LONGEST_LINE);
  private final VisitorQueue exports = new VisitorQueue(1, DOWNLOADS_AT_ONCE);

  /**
   * One request: for which page, for what of it, and from which IP address.
   *
   * @param base what the addresses of outputs start with for this visitor
   */
  public record Visit(String slug, VisitorQuery wanted, String address, String base) {}

  /** All that a reply depends on. {@code age} is empty and {@code updatedAt} null where unsaid. */
  private record Key(
      String version,
      String form,
      VisitorQuery wanted,
      @Nullable Instant updatedAt,
      String age,
      String base) {
    String tag() {
      return RandomSecrets.digest(Json.write(this));
    }

    int weight() {
      return BYTES_PER_ENTRY + 2 * wanted.toString().length();
    }
  }

  public PublicPages(
      Store store, Spool spool, Settings settings, Clock clock, Scheduler scheduler) {
    this.spool = spool;
    this.clock = clock;
    directory = new Directory(store);
    reader = new PublicReader(store, directory, settings.duration(Option.PUBLIC_QUERY_TIME));
    liveMode = new LiveMode(scheduler, ScheduleLimits.of(settings), clock);
    allowances = new Allowances(settings.count(Option.PUBLIC_RATE), clock);
    replies =
        Caffeine.newBuilder()
            .maximumWeight(settings.bytes(Option.PUBLIC_CACHE))
            .executor(Runnable::run)
            .weigher((Key key, HeldReply reply) -> key.weight() + reply.weight())
            .build();
  }

  public Reply json(Visit visit) {
    return page(visit, JSON, PublicPage::toJson);
  }

  /** {@code form} names the way that {@code render} writes a page, and so keeps replies apart. */
  public Reply page(Visit visit, String form, Function<PublicPage, byte[]> render) {
    HeldReply held = replies.getIfPresent(key(arrive(visit), form, visit));
    if (held != null) {
      return held;
    }
    allowances.require(visit.address());
    return queries.during(
        () -> {
          // Someone ahead in the line may have asked for the same.
          PublicView view = directory.find(visit.slug());
          HeldReply meanwhile = replies.getIfPresent(key(view, form, visit));
          return meanwhile != null ? meanwhile : read(view, visit, form, render);
        });
  }

  /**
   * All the rows that the visit's search and filters leave.
   *
   * @param isKnown whether the visitor has the reply with a tag already, which then gets no body
   */
  public Reply csv(Visit visit, Predicate<String> isKnown) {
    PublicView view = arrive(visit);
    PublicReader.requireDownload(view);
    Key key = key(view, CSV, visit);
    HeldReply held = replies.getIfPresent(key);
    if (held != null) {
      return held;
    }
    if (isKnown.test(key.tag())) {
      return new HeldReply(key.tag(), view.page().isUnguessable(), new byte[0]);
    }
    allowances.require(visit.address());
    downloads.take();
    Spool.Scratch scratch = spool.scratch();
    Runnable finish =
        () -> {
          downloads.giveBack();
          scratch.close();
        };
    Reply reply = null;
    try {
      reply = exports.during(() -> export(visit, scratch.get(), finish));
      return reply;
    } finally {
      if (!(reply instanceof SpooledReply)) {
        finish.run();
      }
    }
  }

  /** Guessing at addresses costs a query each time, so it counts against the allowance too. */
  private PublicView arrive(Visit visit) {
    PublicView view =
        directory.find(
            visit.slug(),
            () -> {
              allowances.require(visit.address());
              allowances.spend(visit.address());
            });
    liveMode.visited(view);
    return view;
  }

  private HeldReply read(
      PublicView expected, Visit visit, String form, Function<PublicPage, byte[]> render) {
    allowances.spend(visit.address());
    PublicReader.Read<PublicReader.PageOfRows> read =
        reader.page(expected, visit.wanted(), visit.base());
    PublicView view = read.view();
    Key key = key(view, form, visit);
    PublicPage page =
        new PublicPage(
            view.page(),
            view.headings(),
            read.result().rows(),
            view.facets(read.result().grid()),
            read.result().grid().total(),
            visit.wanted(),
            view.updatedAt(),
            key.age(),
            view.rowsAsOf());
    return hold(key, view, render.apply(page));
  }

  private Reply export(Visit visit, Path file, Runnable onClose) {
    PublicView expected = directory.find(visit.slug());
    HeldReply meanwhile = replies.getIfPresent(key(expected, CSV, visit));
    if (meanwhile != null) {
      return meanwhile;
    }
    allowances.spend(visit.address());
    PublicView view = reader.writeCsv(expected, visit.wanted(), visit.base(), file);
    Key key = key(view, CSV, visit);
    try {
      return Files.size(file) > LARGEST_HELD_DOWNLOAD
          ? new SpooledReply(key.tag(), view.page().isUnguessable(), file, onClose)
          : hold(key, view, Files.readAllBytes(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private HeldReply hold(Key key, PublicView view, byte[] body) {
    HeldReply reply = new HeldReply(key.tag(), view.page().isUnguessable(), body);
    replies.put(key, reply);
    return reply;
  }

  private Key key(PublicView view, String form, Visit visit) {
    boolean saysAge = !form.equals(CSV) && !form.equals(JSON);
    return new Key(
        view.version(),
        form,
        visit.wanted(),
        form.equals(CSV) ? null : view.updatedAt(),
        saysAge ? Words.ago(Duration.between(view.updatedAt(), clock.instant())) : "",
        view.outputs().isEmpty() ? "" : visit.base());
  }
}
