package dev.rowkeep.engine.output.render;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.print.SheetLayout;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.query.GridReader;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.render.Output;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows where a template's rows stand, and what was made of them. */
public final class Renders {
  private final RenderServices shop;
  private final Templates templates;

  /**
   * How many rows are in each state.
   *
   * @param due the N of Render N: the rows not checked or ready
   * @param reused those of them whose latest render would stand, at no cost
   */
  public record Standing(long due, long reused, Map<RowState, Long> states) {
    /** The rows that the template is for, in whatever state. */
    public long chosen() {
      return states.keySet().stream().filter(RowState::isChosen).mapToLong(this::count).sum();
    }

    public ZipContents inZip() {
      return ZipContents.of(this::count, reused);
    }

    public long count(RowState state) {
      return states.getOrDefault(state, 0L);
    }
  }

  /** A page of the table, with the render state of each of its rows by the row's id. */
  public record StatePage(Grid grid, Map<Long, RowRender> rows) {}

  /**
   * One row before a batch.
   *
   * @param reason why it is invalid, or empty
   * @param reused whether its latest render would stand
   */
  public record Preview(RowRender row, Map<String, String> values, String reason, boolean reused) {}

  /** An output that can be read. */
  public record Stored(String extension, long size, Supplier<InputStream> content) {}

  private record Zippable(List<RowRender> rows, ZipContents contents) {}

  Renders(RenderServices shop, Templates templates) {
    this.shop = shop;
    this.templates = templates;
  }

  public Standing standing(String name) {
    return read(name, Renders::standing);
  }

  /** {@code state} is null for the live rows in any state. */
  public StatePage page(String name, @Nullable RowState state, Function<Table, RowsQuery> query) {
    return read(
        name,
        (work, sql, bound) -> {
          Table table = bound.table();
          RowsQuery wanted =
              query
                  .apply(table)
                  .in(state == RowState.ORPHANED ? RowsQuery.State.ORPHANED : RowsQuery.State.LIVE)
                  .with(
                      state == null
                          ? RowsQuery.Extra.NONE
                          : new RowsQuery.Extra(bound.join(), in(bound, state), List.of()));
          Grid grid = new GridReader(work, sql, table).page(wanted);
          String ids = grid.rows().stream().map(row -> ", " + row.id()).collect(joining());
          Map<Long, RowRender> rows = new LinkedHashMap<>();
          listing(bound)
              .each(work, "stored._rk_id IN (0%s)".formatted(ids), row -> rows.put(row.row(), row));
          return new StatePage(grid, rows);
        });
  }

  /** In the origin's order. With no state: the chosen rows, and others that have been rendered. */
  public List<RowRender> list(String name, @Nullable RowState state) {
    return read(
        name,
        (work, sql, bound) -> {
          List<RowRender> rows = new ArrayList<>();
          listing(bound)
              .each(
                  work,
                  state == null
                      ? bound.chosen() + " OR seen.made_id IS NOT NULL"
                      : in(bound, state),
                  rows::add);
          return rows;
        });
  }

  /** The id of the row with this key. */
  public long rowWithKey(String name, String key) {
    return read(
        name,
        (work, sql, bound) ->
            listing(bound)
                .withKey(work, key)
                .orElseThrow(
                    () ->
                        new RowkeepException(
                                ErrorCode.NOT_FOUND,
                                "No row has the key %s.".formatted(Words.quote(key)),
                                "Check the key in the list of the template's rows.")
                            .with(Remedy.onTemplate(Action.SHOW_RENDERS, name)))
                .row());
  }

  /** The row to preview: the first that is due, or else the first that is chosen. */
  public long firstRow(String name) {
    return read(
        name,
        (work, sql, bound) ->
            sql.first(
                    "SELECT stored._rk_id FROM %s stored %s WHERE %s ORDER BY %s DESC, stored._rk_position LIMIT 1"
                        .formatted(
                            bound.table().raw(),
                            bound.join(),
                            bound.chosen(),
                            "(" + bound.chosenIn(BoundTemplate.DUE) + ")"),
                    row -> row.getLong(1))
                .orElseThrow(
                    () ->
                        new RowkeepException(
                            ErrorCode.NOT_FOUND,
                            "The template has no rows.",
                            "Widen its filter, or sync its table.")));
  }

  public RowRender row(String name, long row) {
    return read(name, (work, sql, bound) -> row(work, bound, row));
  }

  /** The row's renders under this template, the newest first. */
  public List<Render> history(String name, long row) {
    return read(
        name,
        (work, sql, bound) ->
            RenderRecords.where(
                sql, "template_id = %d AND row_id = %d".formatted(bound.template().id(), row)));
  }

  /** Changes no state. */
  public Preview preview(String name, long row) {
    return read(
        name,
        (work, sql, bound) -> {
          bound.requireNoObstacle();
          RowRender found = row(work, bound, row);
          Check.Verdict verdict =
              new Check(work, bound, "stored._rk_id = " + row, 1, Selection.DUE.standing())
                  .heeding(shop.renderers())
                  .first()
                  .orElseThrow();
          return new Preview(
              found, RowJob.parse(verdict.variables()), verdict.reason(), verdict.stands());
        });
  }

  /** What the renderer would make or send for a row, at no cost. */
  public Output previewOutput(String name, long row, Map<String, String> environment) {
    Preview preview = preview(name, row);
    if (!preview.reason().isEmpty()) {
      throw new RowkeepException(
          ErrorCode.RENDER_FAILED, preview.reason(), "Correct the cell, or preview another row.");
    }
    Template template = shop.store().read(sql -> TemplateRecords.get(sql, name));
    return RowJob.preview(shop, template, row, preview.values(), environment);
  }

  public Stored output(String name, long render) {
    Template template = current(name);
    String file = files(template, "id = " + render).get(render);
    if (file == null) {
      throw new RowkeepException(
          ErrorCode.NOT_FOUND,
          "Render %d of %s has no output.".formatted(render, Words.quote(name)),
          "It may have expired. Render the row again.");
    }
    try {
      return shop.outputs().open(file);
    } catch (IOException e) {
      throw missing(template, file, e);
    }
  }

  /** Writes the outputs that are up to date into a zip, each named by its row's key. */
  public ZipContents zip(String name, OutputStream out) {
    Template template = current(name);
    Zippable current = read(name, this::zippable);
    RenderExports.zip(current.rows(), current.contents().omissions(), opener(template), out);
    return current.contents();
  }

  /** Lays the zip's outputs out on the pages of one PDF, in the table's order. */
  public ZipContents pdf(String name, SheetLayout layout, OutputStream out) {
    Template template = current(name);
    Zippable current = read(name, this::zippable);
    if (current.rows().isEmpty()) {
      throw new RowkeepException(
              ErrorCode.NOT_FOUND,
              "%s has no current output to print. %s"
                  .formatted(Words.quote(name), current.contents().omissionsOf("PDF"))
                  .strip(),
              "Render its rows first.")
          .with(Remedy.onTemplate(Action.RENDER, template.name()));
    }
    RenderExports.pdf(template.name(), current.rows(), layout, opener(template), out);
    return current.contents();
  }

  private Function<RowRender, InputStream> opener(Template template) {
    Map<Long, String> takenOver = files(template, "owners > 1");
    return row -> {
      long render = requireNonNull(row.render());
      String file =
          takenOver.getOrDefault(render, Outputs.name(template.id(), render, 1, row.extension()));
      try {
        return shop.outputs().storage().open(file, 0);
      } catch (IOException e) {
        throw missing(template, file, e);
      }
    };
  }

  private Zippable zippable(WorkArea work, Sql sql, BoundTemplate bound) {
    bound.requireFilter();
    Standing standing = standing(work, sql, bound);
    // A change of a cell that the template does not use leaves its output current.
    Set<Long> reused =
        standing.reused() == 0
            ? Set.of()
            : new HashSet<>(checkRendered(work, bound, standing.due()).upToDate());
    List<RowRender> rows = new ArrayList<>();
    listing(bound)
        .each(
            work,
            bound.chosen(),
            row -> {
              if (row.render() != null
                  && (row.state() == RowState.DONE || reused.contains(row.row()))) {
                rows.add(row);
              }
            });
    return new Zippable(rows, ZipContents.of(standing::count, reused.size()));
  }

  /** Checks the due rows that have been rendered before. */
  private static Check checkRendered(WorkArea work, BoundTemplate bound, long mostRows) {
    String rendered = "seen.made_id IS NOT NULL AND " + bound.chosenIn(BoundTemplate.DUE);
    return new Check(work, bound, rendered, mostRows, Selection.DUE.standing());
  }

  private Map<Long, String> files(Template template, String condition) {
    return shop
        .store()
        .read(
            sql ->
                Outputs.namesWhere(
                    sql, "template_id = %d AND %s".formatted(template.id(), condition)))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private RowkeepException missing(Template template, String file, IOException cause) {
    shop.outputs().place().require();
    return new RowkeepException(
            ErrorCode.NOT_FOUND,
            "The output %s is missing or cannot be read."
                .formatted(shop.outputs().storage().locate(file)),
            "Restore it, or make it again.",
            cause)
        .with(Remedy.onTemplate(Action.RENDER, template.name()).and("again", "true"));
  }

  private static Standing standing(WorkArea work, Sql sql, BoundTemplate bound) {
    Map<RowState, Long> states = new TreeMap<>();
    String from = "FROM %s stored ".formatted(bound.table().raw());
    Sql.Visitor count = row -> states.put(RowState.of(row.getString(1)), row.getLong(2));
    sql.each(
        "SELECT %s, count(*) %s WHERE NOT %s GROUP BY 1"
            .formatted(bound.exclusion(), from, bound.chosen()),
        count);
    AtomicLong dueAgain = new AtomicLong();
    sql.each(
        "SELECT %s, count(*), count(seen.made_id) %s WHERE %s GROUP BY 1"
            .formatted(bound.progress(), from + bound.innerJoin(), bound.chosen()),
        row -> {
          count.visit(row);
          boolean due = BoundTemplate.DUE.contains(RowState.of(row.getString(1)));
          dueAgain.addAndGet(due ? row.getLong(3) : 0);
        });
    // The rest have never been checked, and need no join to be counted.
    Table.Tally tally = bound.table().tally();
    long counted = states.values().stream().mapToLong(Long::longValue).sum();
    states.merge(RowState.NOT_CHECKED, tally.live() + tally.orphaned() - counted, Long::sum);
    states.values().removeIf(rows -> rows <= 0);
    long reused = 0;
    if (dueAgain.get() > 0
        && bound.obstacle().isEmpty()
        && BatchRecords.hasRenderedDesign(sql, bound.template())) {
      reused = checkRendered(work, bound, dueAgain.get()).estimate().reused();
    }
    long due = BoundTemplate.DUE.stream().mapToLong(state -> states.getOrDefault(state, 0L)).sum();
    return new Standing(due, reused, states);
  }

  private RowRender row(WorkArea work, BoundTemplate bound, long id) {
    List<RowRender> found = new ArrayList<>();
    listing(bound).each(work, "stored._rk_id = " + id, found::add);
    if (found.isEmpty()) {
      throw new RowkeepException(
          ErrorCode.NOT_FOUND,
          "The table has no row %d.".formatted(id),
          "A sync may have deleted it. Open the table again.");
    }
    return found.get(0);
  }

  private static String in(BoundTemplate bound, RowState state) {
    return bound.state() + " = " + state.sql();
  }

  private RowListing listing(BoundTemplate bound) {
    return new RowListing(bound, shop.outputs().storage());
  }

  private Template current(String name) {
    Template template = templates.follow(name);
    shop.outputs().expire(template);
    return template;
  }

  private <T> T read(String name, Reader<T> reader) {
    current(name);
    return shop.read((work, sql) -> reader.read(work, sql, BoundTemplate.find(work, sql, name)));
  }

  private interface Reader<T> {
    T read(WorkArea work, Sql sql, BoundTemplate bound);
  }
}
