package dev.rowkeep.engine.output.publish;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.output.view.Publication;
import dev.rowkeep.engine.store.Store;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/** Finds published views. It asks the store again only after something there was committed. */
final class Directory {
  private final Store store;
  private final Set<String> found = ConcurrentHashMap.newKeySet();
  private final AtomicReference<Known> known = new AtomicReference<>();

  /** What was found while the store's mark was this. */
  private record Known(Object mark, Map<String, PublicView> bySlug) {}

  Directory(Store store) {
    this.store = store;
  }

  PublicView find(String slug) {
    return find(slug, () -> {});
  }

  /** {@code onMiss} runs before the store is asked about a slug that it did not have last time. */
  PublicView find(String slug, Runnable onMiss) {
    if (!Publication.isSlug(slug)) {
      throw PublicView.notPublished();
    }
    Object mark = store.endedChangesMark();
    Known current =
        known.updateAndGet(
            old ->
                old != null && old.mark().equals(mark)
                    ? old
                    : new Known(mark, new ConcurrentHashMap<>()));
    return requireNonNull(current).bySlug().computeIfAbsent(slug, wanted -> load(wanted, onMiss));
  }

  /** The view as a snapshot that is under way sees it, without its queries if nothing changed. */
  PublicView within(Sql snapshot, String slug) {
    Known before = known.get();
    PublicView view = before == null ? null : before.bySlug().get(slug);
    // A store takes its snapshot when a table is first read.
    snapshot.number("SELECT count(*) FROM rowkeep.format");
    return before != null && view != null && before.mark().equals(store.changeMark())
        ? view
        : PublicView.find(snapshot, slug);
  }

  private PublicView load(String slug, Runnable onMiss) {
    if (!found.remove(slug)) {
      onMiss.run();
    }
    PublicView view = store.read(sql -> PublicView.find(sql, slug));
    found.add(slug);
    return view;
  }
}
