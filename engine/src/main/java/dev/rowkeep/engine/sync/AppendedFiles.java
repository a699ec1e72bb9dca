package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.read.FileSet;
import dev.rowkeep.engine.read.StagedFile.Listing;
import dev.rowkeep.engine.read.staging.Fingerprint;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.run.RunContext;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.engine.sync.shortcut.FileShortcut;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.ListedFile;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a read to the files whose bytes its table has not been given yet.
 *
 * <p>The store keeps the files of each read as a batch that points to the batch before. A batch's
 * id is its read's fingerprint, so the batches that count commit, and are undone, with the rows.
 */
final class AppendedFiles {
  private final RunContext context;
  private final Table table;
  private final FileSet files;

  /** The hashes of bytes, and the stamps of the files that were found to have those. */
  private final Set<String> known = new HashSet<>();

  private record Batch(String earlier, String marks) {}

  AppendedFiles(RunContext context, Table table, FileSet files) {
    this.context = context;
    this.table = table;
    this.files = files;
  }

  /** Gives the read's fingerprint, or nothing if no file is left in it. */
  Optional<String> narrow() {
    Checkpoint.LastRead last = table.checkpoint().lastRead();
    String head = last == null ? "" : last.fingerprint();
    Map<String, Batch> batches = table.exists() ? batches() : Map.of();
    if (!batches.containsKey(head) && table.tally().live() > 0 && !files.listed().isEmpty()) {
      batches = Map.of(head, firstBatch(last));
    }
    Batch latest = batches.get(head);
    for (Batch batch = latest; batch != null; batch = batches.get(batch.earlier())) {
      known.addAll(List.of(batch.marks().split(" ")));
    }
    List<ListedFile> fresh = new ArrayList<>();
    StringBuilder marks = new StringBuilder();
    for (ListedFile file : files.listed()) {
      String stamp = files.stamp(Listing.of(file));
      if (!known.contains(stamp) || context.request().has(SyncRequest.Flag.FORCE)) {
        String digest = files.digest(file);
        if (known.add(digest)) {
          fresh.add(file);
          marks.append(' ').append(digest);
        }
        marks.append(known.add(stamp) ? " " + stamp : "");
      }
    }
    files.only(fresh);
    if (fresh.isEmpty()) {
      if (latest != null && !marks.isEmpty()) {
        save(head, new Batch(latest.earlier(), latest.marks() + marks));
      }
      return Optional.empty();
    }
    String id = Fingerprint.of(head, marks.toString());
    save(id, new Batch(latest == null ? "none" : head, marks.toString().strip()));
    return Optional.of(id);
  }

  /** For a table whose rows came in another mode, or before there were batches. */
  private Batch firstBatch(Checkpoint.@Nullable LastRead last) {
    Optional<Set<Listing>> held = Optional.empty();
    if (last != null) {
      boolean holdsAll =
          last.fingerprint().equals(files.fingerprint())
              || (table.checkpoint().accepted().upgraded()
                  && last.fingerprint().equals(files.fingerprintOfFormat7()));
      held =
          holdsAll
              ? Optional.of(files.listed().stream().map(Listing::of).collect(Collectors.toSet()))
              : new FileShortcut(files, context.spool(), table.id(), last).held();
    }
    if (held.isEmpty() && !context.request().has(SyncRequest.Flag.FORCE)) {
      throw new RowkeepException(
              ErrorCode.INVALID_SETTING,
              "It is not known which of the files the table holds already, so appending them could double its rows.",
              "Move away those that it holds. A forced sync then adds the rest, and each file only once from there on.")
          .with(Remedy.to(Remedy.Action.FORCE));
    }
    StringJoiner marks = new StringJoiner(" ");
    for (ListedFile file : files.listed()) {
      if (held.orElse(Set.of()).contains(Listing.of(file))) {
        marks.add(files.digest(file)).add(files.stamp(Listing.of(file)));
      }
    }
    Batch first = new Batch("none", marks.toString());
    if (last != null && held.isPresent()) {
      save(last.fingerprint(), first);
    }
    return first;
  }

  private Map<String, Batch> batches() {
    Map<String, Batch> found = new HashMap<>();
    context
        .store()
        .read(
            sql ->
                sql.each(
                    "SELECT id, earlier, marks FROM rowkeep.appended_files WHERE table_id = ?",
                    row ->
                        found.put(row.getString(1), new Batch(row.getString(2), row.getString(3))),
                    table.id()));
    return found;
  }

  private void save(String id, Batch batch) {
    if (!context.request().has(SyncRequest.Flag.DRY_RUN)) {
      context
          .store()
          .change(
              sql ->
                  sql.save(
                      "rowkeep.appended_files",
                      Map.of("table_id", table.id(), "id", id),
                      Map.of("earlier", batch.earlier(), "marks", batch.marks())));
    }
  }
}
