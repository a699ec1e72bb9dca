package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.Privacy;
import dev.rowkeep.engine.connection.PrivacyRules;
import dev.rowkeep.engine.connection.SourceRead;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.Treatment;
import dev.rowkeep.engine.read.Intake;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.Withheld;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.ForeignLoadingColumns;
import dev.rowkeep.engine.sync.plan.SentRows;
import dev.rowkeep.engine.sync.run.RunContext;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks the names of a stream's private columns against what its source sends. A name that fits no
 * column protects none: it is mistyped, or the column has been renamed.
 */
final class PrivateColumns {

  private final RunContext context;
  private final StreamChoice stream;
  private final Table table;

  PrivateColumns(RunContext context, StreamChoice stream, Table table) {
    this.context = context;
    this.stream = context.source().latest(stream);
    this.table = table;
  }

  /**
   * Before the first table of a connection is made, looks for each name that several streams may
   * have. A name that only one may have is checked by that stream's own read.
   */
  static void requireFound(
      RunContext context, List<StreamChoice> streams, Map<Long, Table> tables) {
    Map<String, List<StreamChoice>> byName = new LinkedHashMap<>();
    for (StreamChoice stream : streams) {
      PrivacyRules.requireEngine(context.connection(), stream.choices().settings());
      if (stream.on()) {
        stream
            .privacy()
            .names()
            .forEach(name -> byName.computeIfAbsent(name, n -> new ArrayList<>()).add(stream));
      }
    }
    Map<Long, List<String>> seen = new HashMap<>();
    byName.forEach(
        (name, candidates) -> {
          if (candidates.size() > 1
              && candidates.stream()
                  .noneMatch(s -> tables.containsKey(s.id()) || PrivacyRules.lists(s, name))
              && candidates.stream()
                  .noneMatch(
                      s -> has(seen.computeIfAbsent(s.id(), id -> look(context, s)), name))) {
            throw PrivacyRules.noSuchColumn(
                name, seen.values().stream().flatMap(List::stream).toList());
          }
        });
  }

  /** A stream that cannot be read shows no columns, and its own sync says why. */
  private static List<String> look(RunContext context, StreamChoice stream) {
    try (SourceRead read = context.source().read(stream, Extent.ALL, null);
        WorkArea work = context.store().openWorkArea()) {
      return offered(stream, read.intake(), read.intake().stage(work.sql(), SentRows.STAGE));
    } catch (RowkeepException e) {
      if (e.problem().code() == ErrorCode.EMPTY_REPLY
          || e.problem().code() == ErrorCode.BAD_FORMAT) {
        return List.of();
      }
      throw e;
    }
  }

  /** Stages a read. New columns that may be a vanished private one are withheld as that was. */
  Staged stage(Sql work, Intake intake, Extent extent) {
    Staged read = intake.stage(work, SentRows.STAGE);
    if (stream.privacy().isEmpty() || !(read.headerIsComplete() || read.rows() > 0)) {
      return read;
    }
    List<String> offered = offered(stream, intake, read);
    List<String> lacking =
        stream.privacy().names().stream().filter(name -> !has(offered, name)).toList();
    PrivacyRules.requireAnyLeft(stream, offered);
    List<Withheld.Heir> heirs = List.of();
    if (table.exists()) {
      heirs = heirs(read, Stream.concat(lacking.stream(), replacedInAFile(read)).toList());
    } else {
      lacking.forEach(name -> requireElsewhere(name, offered));
    }
    // A batch of records may just happen to lack a field, and a column that has gone with no new
    // one in its place may come back later under another name.
    boolean isAccountedFor =
        table.exists() ? !heirs.isEmpty() : read.headerIsComplete() || extent == Extent.ALL;
    List<String> absent =
        lacking.stream().filter(name -> isAccountedFor || stream.absent().contains(name)).toList();
    if (!heirs.isEmpty()) {
      StreamChoice revised = stream.after(new Withheld(Set.of(), absent, heirs));
      read = context.source().mask(revised).apply(work, SentRows.STAGE, read);
    }
    List<Warning> warnings = new ArrayList<>(heirs.stream().map(this::inherited).toList());
    if (!table.exists()) {
      PrivacyRules.uploadWarning(context.connection(), stream.privacy().names())
          .ifPresent(warnings::add);
    }
    return read.with(new Withheld(read.withheld().fields(), absent, heirs), warnings);
  }

  /** The names that a file with a new column lacks, though the files before it still have them. */
  private Stream<String> replacedInAFile(Staged read) {
    Set<String> known =
        table.columns().stream().map(c -> Names.fold(c.origin())).collect(Collectors.toSet());
    return read.files().stream()
        .filter(file -> file.rows() > 0)
        .map(file -> Privacy.namesOf(file.outline().fields()))
        .distinct()
        .filter(
            names ->
                names.stream()
                    .anyMatch(
                        name ->
                            !known.contains(Names.fold(name))
                                && stream.privacy().of(name) == Treatment.INCLUDE))
        .flatMap(names -> stream.privacy().names().stream().filter(name -> !has(names, name)))
        .filter(name -> !Privacy.covers(name, FileChoice.COLUMN));
  }

  private void requireElsewhere(String name, List<String> offered) {
    long streamsWithIt =
        context
            .store()
            .read(sql -> ConnectionRecords.streams(sql, context.connection().id()))
            .stream()
            .filter(other -> other.on() || PrivacyRules.lists(other, name))
            .filter(other -> other.privacy().names().contains(name))
            .count();
    if (streamsWithIt < 2) {
      throw PrivacyRules.noSuchColumn(name, offered);
    }
  }

  /** Nothing is kept of an excluded column to compare with, so any new column may be it. */
  private List<Withheld.Heir> heirs(Staged read, List<String> lacking) {
    Privacy privacy = stream.privacy();
    List<String> vanished =
        lacking.stream().filter(name -> !stream.absent().contains(name)).toList();
    List<String> known =
        new ArrayList<>(
            table.columns().stream()
                .filter(c -> !c.isMissing())
                .map(c -> Names.fold(c.origin()))
                .toList());
    List<String> names = Privacy.namesOf(read.fields());
    List<Withheld.Heir> heirs = new ArrayList<>();
    for (int i = 0; i < names.size() && !vanished.isEmpty(); i++) {
      String name = names.get(i);
      if (!read.withheld().fields().contains(i)
          && !known.remove(Names.fold(read.fields().get(i).name()))
          && privacy.of(name) == Treatment.INCLUDE
          && !ForeignLoadingColumns.isLeftBehind(name, stream)) {
        // The excluded come first, being the stricter choice, but a key cannot be one of them.
        boolean isKey = stream.keyInUse().stream().anyMatch(key -> Privacy.covers(key, name));
        vanished.stream()
            .filter(former -> !isKey || privacy.of(former) == Treatment.HASH)
            .findFirst()
            .ifPresent(former -> heirs.add(new Withheld.Heir(name, former)));
      }
    }
    return heirs;
  }

  private Warning inherited(Withheld.Heir heir) {
    return new Warning(
            "private-renamed",
            "Once this sync is applied, %s is %s as %s was. If it is another column, include it after that."
                .formatted(
                    Words.quote(heir.name()),
                    stream.privacy().of(heir.former()).done(),
                    Words.quote(heir.former())))
        .with(Remedy.column("include", "true"))
        .about(Subject.column(heir.name()));
  }

  /** Saves what a read that its table is about to take has shown. */
  void accept(Withheld withheld) {
    StreamChoice revised = stream.after(withheld);
    if (!revised.equals(stream)) {
      context.source().revise(revised);
      context
          .store()
          .change(
              // Read again, because an edit of the stream does not wait for the sync.
              sql ->
                  ConnectionRecords.streams(sql, context.connection().id()).stream()
                      .filter(now -> now.id() == stream.id())
                      .forEach(now -> ConnectionRecords.updateStream(sql, now.after(withheld))));
    }
  }

  /** With the columns that the source was not asked for. */
  private static List<String> offered(StreamChoice stream, Intake intake, Staged read) {
    return Stream.of(
            Privacy.namesOf(read.fields()),
            intake.declaredNames(),
            stream.info().fields().stream().map(Field::name).toList())
        .flatMap(Collection::stream)
        .toList();
  }

  private static boolean has(List<String> columns, String name) {
    return columns.stream().anyMatch(column -> Privacy.covers(name, column));
  }
}
