package dev.rowkeep.engine.read.cell;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.read.cell.CellFormat.Progress;
import dev.rowkeep.engine.read.cell.Codec.Guess;
import dev.rowkeep.engine.read.cell.TypeFinder.Candidate;
import dev.rowkeep.engine.read.cell.TypeFinder.Typing;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The search for one column's format: the cells seen so far, and the proposal they lead to. */
final class ColumnSearch {
  /** The narrowest type of each kind that cells alone can show. */
  private static final List<ColumnType> INFERRED =
      List.of(ColumnType.INTEGER, ColumnType.DATE, ColumnType.TIME, ColumnType.BOOLEAN);

  /** A new column that stays text is worth a warning when this share of it looked typed. */
  private static final double MOSTLY = 0.75;

  private final Candidate column;
  private final CellFormat start;
  private final TypeWarnings warn;
  private final List<String> evidence = new ArrayList<>();
  private @Nullable DecimalMark usual;
  private Guess guess;
  private boolean sawUnusual;
  private @Nullable Typing result;

  ColumnSearch(Candidate column, @Nullable DecimalMark usual) {
    this.column = column;
    this.usual = usual;
    CellFormat current = column.current();
    ColumnType declared = column.declared();
    boolean follow = declared != current.declared() || current.progress() != Progress.DECIDED;
    start =
        declared != null && !current.userSet() && follow ? current.declaredAs(declared) : current;
    warn = new TypeWarnings(column.label());
    guess = new Guess(start, null);
    if (start.holdsText() && start.progress() == Progress.DECIDED) {
      finishAsText(start, List.of());
    }
  }

  /** A pattern for the cells that stand for no value in a typed column. */
  static String errors(CellFormat format) {
    return format.declared() != null && format.codec() instanceof MomentCodec
        ? SpreadsheetErrors.PATTERN + "|" + MomentSpelling.ZERO_DATE
        : SpreadsheetErrors.PATTERN;
  }

  String cell() {
    return column.cell();
  }

  CellFormat format() {
    return guess.format();
  }

  boolean finished() {
    return result != null;
  }

  Typing result() {
    return requireNonNull(result);
  }

  void noteDecimalCommasNearby() {
    usual = DecimalMark.COMMA;
    propose();
  }

  /** Takes cells into account, and says whether that changed the proposal or ended the search. */
  boolean learn(List<String> cells) {
    CellFormat before = format();
    String errors = errors(start);
    for (String cell : cells) {
      boolean blank = start.declared() == null && Patterns.matches(cell, Patterns.SPACES);
      if (!blank && !Patterns.matches(cell, errors)) {
        evidence.add(cell);
      }
    }
    propose();
    return finished() || !format().equals(before);
  }

  /** Takes examples of the cells that did not print back, if there were any. */
  boolean needsExamining(List<String> examples) {
    if (format().holdsText()) {
      if (!learn(examples)) {
        finishAsText(start, List.of());
      }
      return false;
    }
    if (examples.isEmpty()) {
      finish(format().codec().quick(cell()), null, new Findings());
      return false;
    }
    // One example often settles the matter, and saves reading every cell with care.
    boolean first = !sawUnusual;
    sawUnusual = true;
    return !(first && learnUnseen(examples));
  }

  /** Takes what a careful reading found. Unless the proposal changes, the search ends. */
  void conclude(Findings found) {
    List<String> misfits = found.misfits.examples;
    if (learnUnseen(misfits)) {
      return;
    }
    if (misfits.isEmpty() || start.userSet()) {
      finish(
          found.quickIsRight ? format().codec().quick(cell()) : format().parse(cell()),
          "CASE WHEN " + format().unusual(cell()) + " THEN " + cell() + " END",
          found);
    } else if (guess.ambiguous() != null) {
      finishAsText(
          start.restart(ColumnType.TEXT, Progress.AMBIGUOUS),
          List.of(warn.ambiguous(format(), guess.ambiguous())));
    } else {
      giveUp(format(), misfits.get(0), true);
    }
  }

  /** A cell met twice must not count twice towards the layout. */
  private boolean learnUnseen(List<String> cells) {
    List<String> unseen =
        cells.stream().distinct().filter(cell -> !evidence.contains(cell)).toList();
    return !unseen.isEmpty() && learn(unseen);
  }

  private void propose() {
    if (evidence.isEmpty()) {
      return;
    }
    CellFormat closest = start;
    List<String> closestCells = List.of();
    for (CellFormat kind : kinds()) {
      Codec codec = kind.codec();
      List<String> alike = evidence.stream().filter(codec::resembles).toList();
      // NaN and inf are numbers only beside other numbers.
      boolean words =
          start.holdsText()
              && alike.stream().allMatch(cell -> Patterns.matches(cell, NumberSpelling.NOT_FINITE));
      if (words) {
        continue;
      }
      if (alike.size() == evidence.size() || start.userSet()) {
        Guess next = codec.widen(alike, usual);
        // A new layout alone is not worth rewriting the table for.
        boolean same =
            !kind.layout().isEmpty() && next.format().printedAs(kind.layout()).equals(kind);
        guess = same ? new Guess(kind, next.ambiguous()) : next;
        return;
      }
      if (alike.size() > closestCells.size() && start.holdsText()) {
        closest = kind;
        closestCells = alike;
      }
    }
    Codec codec = closest.codec();
    List<String> others = evidence.stream().filter(cell -> !codec.resembles(cell)).toList();
    boolean surprising =
        closestCells.size() >= MOSTLY * evidence.size()
            && others.stream().noneMatch(cell -> Patterns.matches(cell, NumberSpelling.ANY));
    giveUp(closest, (others.isEmpty() ? evidence : others).get(0), surprising);
  }

  /** The formats to widen from, in order of preference. */
  private List<CellFormat> kinds() {
    if (start.holdsText()) {
      return INFERRED.stream().map(type -> start.restart(type, Progress.DECIDED)).toList();
    }
    // MySQL's booleans are small integers, and may hold 5.
    return start.declared() == ColumnType.BOOLEAN && start.type() == ColumnType.BOOLEAN
        ? List.of(start, start.restart(ColumnType.INTEGER, Progress.DECIDED))
        : List.of(start);
  }

  private void giveUp(CellFormat tried, String misfit, boolean surprising) {
    List<Warning> warnings = new ArrayList<>();
    if (!start.holdsText()) {
      warnings.add(warn.widened(start, misfit));
    } else if (surprising) {
      warnings.add(warn.staysText(tried, misfit));
    }
    finishAsText(start.restart(ColumnType.TEXT, Progress.DECIDED), warnings);
  }

  private void finish(String value, @Nullable String spelling, Findings found) {
    CellFormat format = format();
    boolean open =
        format.codec() instanceof NumberCodec
            ? format.decimalMark() == null
            : format.codec() instanceof MomentCodec && format.dateOrder() == null;
    if (start.progress() == Progress.AMBIGUOUS && open) {
      // These cells settle nothing about the stored ones.
      finishAsText(start, List.of());
      return;
    }
    List<Warning> warnings = new ArrayList<>();
    if (found.errors.count > 0) {
      warnings.add(warn.errors(found.errors));
    }
    if (found.misfits.count > 0) {
      warnings.add(warn.misfits(format, found.misfits, guess.ambiguous()));
    }
    result = new Typing(format, value, spelling, List.copyOf(warnings));
  }

  private void finishAsText(CellFormat format, List<Warning> warnings) {
    guess = new Guess(format, null);
    result = new Typing(format, cell(), null, List.copyOf(warnings));
  }
}
