package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.StagedFile;
import dev.rowkeep.engine.store.table.Checkpoint.Accepted;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.ReadRequest.Extent;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Weighs what a read says of itself against what its table has accepted before. */
final class ReadNotices {
  private final Plan plan;
  private final Staged read;
  private final Accepted accepted;
  private final boolean changesRows;
  private final Extent extent;

  ReadNotices(Plan plan) {
    this.plan = plan;
    this.read = plan.shape().read();
    this.accepted = plan.before().checkpoint().accepted();
    this.changesRows =
        plan.counts().added() + plan.counts().outgoing() > 0 || plan.shape().rereadsCells();
    this.extent = plan.shape().rules().extent();
  }

  /** The rules of this read that the table has yet to be read by. */
  static Stream<Notice> lacked(Table table, Staged read) {
    return read.notices().stream()
        .filter(notice -> notice.kind() == Notice.Kind.NEW_RULE)
        .filter(table.checkpoint().accepted()::lacks);
  }

  /** Sentences to end a failure with, one for each rule that the table lacks. */
  static String newRules(Table table, Staged read) {
    return lacked(table, read)
        .map(rule -> " A rule that is new in this version of Rowkeep applies: " + rule.text() + ".")
        .collect(Collectors.joining());
  }

  List<Objection> objections() {
    return all().flatMap(notice -> objection(notice).stream()).toList();
  }

  /** What the table has accepted once it holds this read. */
  Accepted after() {
    // A batch that changes nothing does not show that the other rows agree with a rule.
    Stream<String> rules =
        ofKind(Notice.Kind.NEW_RULE)
            .filter(rule -> accepted.lacks(rule) && (changesRows || extent == Extent.ALL))
            .map(Notice::id);
    return new Accepted(
        accepted.upgraded(),
        Stream.concat(accepted.rules().stream(), rules).toList(),
        extent == Extent.FROM_STATE && plan.before().exists()
            ? accepted.restriction()
            : ofKind(Notice.Kind.RESTRICTION).findFirst().orElse(null),
        IntStream.concat(
                read.openEnds().stream().mapToInt(end -> end.cells().size()),
                read.files().stream().mapToInt(StagedFile::openCells).filter(cells -> cells > 0))
            .min()
            .orElse(0));
  }

  private Optional<Objection> objection(Notice notice) {
    return switch (notice.kind()) {
      case NEW_RULE ->
          Optional.of(
                  Objection.exactly(
                      "a rule that is new in this version of Rowkeep applies (%s) and rows would change"
                          .formatted(notice.text())))
              .filter(any -> changesRows && accepted.lacks(notice));
      case DOUBT ->
          Optional.of(Objection.exactly(notice.text())).filter(any -> plan.changesTable());
      case RESTRICTION -> hiddenRows(notice);
    };
  }

  private Optional<Objection> hiddenRows(Notice restriction) {
    Counts counts = plan.counts();
    long gone = counts.orphaned() + counts.deleted();
    Notice earlier = accepted.restriction();
    if (earlier != null && earlier.id().equals(restriction.id())) {
      // Without a key, an edit is one row out and one in.
      long lost = plan.shape().key().isEmpty() ? gone - counts.added() - counts.returned() : gone;
      gone = earlier.deletions().equals(restriction.deletions()) ? lost : 0;
    }
    return gone <= 0
        ? Optional.empty()
        : Optional.of(
            new Objection(
                restriction.id(),
                "%s may be hiding %s that the table has"
                    .formatted(restriction.text(), Words.count(gone, "row"))));
  }

  private Stream<Notice> ofKind(Notice.Kind kind) {
    return all().filter(notice -> notice.kind() == kind);
  }

  private Stream<Notice> all() {
    return Stream.concat(read.notices().stream(), plan.notices().stream());
  }
}
