package dev.rowkeep.engine.output.render;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A template whose outputs are public, as views and visitors meet it. */
public final class PublicTemplate {
  private static final Set<String> PICTURES = Set.of("png", "jpg", "jpeg", "gif", "webp", "svg");

  private final Template template;

  /** Says what the views that show a template give away through it. */
  public interface Disclosures {
    List<String> of(Sql sql, Table table, PublicTemplate template);
  }

  PublicTemplate(Template template) {
    this.template = template;
  }

  public static List<PublicTemplate> ofTable(Sql sql, long tableId) {
    return TemplateRecords.ofTable(sql, tableId).stream()
        .filter(Template::publicOutputs)
        .map(PublicTemplate::new)
        .toList();
  }

  public long id() {
    return template.id();
  }

  public String name() {
    return template.name();
  }

  /** The numbers of the columns that fill its outputs, or decide which rows have one. */
  public List<Integer> columns() {
    return Stream.concat(
            template.bindings().stream().flatMap(binding -> Stream.ofNullable(binding.column())),
            template.filter().rules().stream().map(Filter.Rule::column))
        .distinct()
        .toList();
  }

  public boolean makesPictures(Sql sql) {
    return PICTURES.contains(Outputs.latestExtension(sql, template));
  }

  /** Differs whenever other rows of an unchanged table have a current output. */
  public String mark(Sql sql) {
    return RandomSecrets.digest(
        Json.write(
            List.of(
                template,
                sql.list(
                    "SELECT concat(count(*), ' ', max(id), ' ', sum(id)) FROM rowkeep.renders WHERE template_id = ? AND state = 'done'",
                    row -> row.getString(1),
                    id()),
                sql.list(
                    "SELECT row_id FROM rowkeep.rows_left_out WHERE template_id = ? ORDER BY 1",
                    row -> row.getLong(1),
                    id()))));
  }

  /**
   * Gives the path of each row that has a current output, and null for others. Call it in a
   * snapshot.
   *
   * @param rows the ids that it will be asked about, or null for any
   */
  public LongFunction<@Nullable String> paths(
      WorkArea work, Sql sql, Table table, @Nullable List<Long> rows) {
    long[] current = current(work, sql, new BoundTemplate(work, template, table), rows);
    LongFunction<@Nullable String> paths = AddressKey.paths(template);
    return row -> Arrays.binarySearch(current, row) < 0 ? null : paths.apply(row);
  }

  /** The sorted ids of the chosen rows whose latest output is what they would get now. */
  static long[] current(WorkArea work, Sql sql, BoundTemplate bound, @Nullable List<Long> rows) {
    if (!bound.knowsItsRows()) {
      return new long[0];
    }
    String rendered =
        "%s AND seen.made_id IS NOT NULL AND %s"
            .formatted(
                rows == null
                    ? "TRUE"
                    : rows.stream()
                        .map(id -> ", " + id)
                        .collect(joining("", "stored._rk_id IN (0", ")")),
                bound.chosen());
    String isDone = "(%s) = 'done'".formatted(bound.progress());
    LongStream.Builder current = LongStream.builder();
    AtomicLong inDoubt = new AtomicLong();
    sql.each(
        "SELECT stored._rk_id, %s FROM %s stored %s WHERE %s"
            .formatted(isDone, bound.table().raw(), bound.innerJoin(), rendered),
        row -> {
          if (row.getBoolean(2)) {
            current.add(row.getLong(1));
          } else {
            inDoubt.incrementAndGet();
          }
        });
    // A change of a cell that the template does not use leaves its output current.
    if (inDoubt.get() > 0 && bound.obstacle().isEmpty()) {
      String condition = "%s AND NOT (%s)".formatted(rendered, isDone);
      new Check(work, bound, condition, inDoubt.get(), Selection.DUE.standing())
          .upToDate()
          .forEach(current::add);
    }
    return current.build().sorted().toArray();
  }
}
