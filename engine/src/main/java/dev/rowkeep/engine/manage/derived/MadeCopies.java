package dev.rowkeep.engine.manage.derived;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.history.Copies;
import dev.rowkeep.engine.manage.derived.ColumnTrace.Use;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Names the tables that were made, in any number of steps, from what is about to be erased. */
public final class MadeCopies implements Copies {
  private static final String CODE = "made-table-holds";

  private final Lineage lineage;

  public MadeCopies(Lineage lineage) {
    this.lineage = lineage;
  }

  @Override
  public List<Warning> ofRows(Sql sql, Table table) {
    Set<Long> holders = new HashSet<>(Set.of(table.id()));
    List<Warning> warnings = new ArrayList<>();
    for (MadeTable made : lineage.all(sql)) {
      TableRef own = made.own();
      if (own != null && made.inputs().stream().anyMatch(in -> holders.contains(in.table().id()))) {
        holders.add(own.table().id());
        warnings.add(
            new Warning(
                    CODE,
                    "%s is made from this table, and still holds what it took from these rows. Purge it too, once it is up to date; earlier versions of its live rows go when its history expires."
                        .formatted(Words.quote(made.connection().name())))
                .with(Remedy.to(Remedy.Action.PURGE), Remedy.to(Remedy.Action.KEEP_HISTORY))
                .about(own.subject()));
      }
    }
    return warnings;
  }

  @Override
  public List<Warning> ofColumns(Sql sql, Table table, List<Column> columns, String treatment) {
    Map<Long, List<Column>> holders = new HashMap<>(Map.of(table.id(), columns));
    List<Warning> warnings = new ArrayList<>();
    for (MadeTable made : lineage.all(sql)) {
      TableRef own = made.own();
      if (own == null) {
        continue;
      }
      ColumnTrace trace = made.query().trace();
      List<Column> holding =
          own.table().columns().stream()
              .filter(column -> isHeld(trace.output(column.origin()).sources(), holders))
              .toList();
      holders.put(own.table().id(), holding);
      for (Column column : holding) {
        warnings.add(
            new Warning(
                    CODE,
                    "%s still holds what it made from these cells, in its column %s and its history. %s that too."
                        .formatted(
                            Words.quote(made.connection().name()),
                            Words.quote(column.name()),
                            Words.capitalised(treatment)))
                .with(Remedy.column(treatment, "true"))
                .about(own.subject())
                .about(Subject.column(column.name())));
      }
    }
    return warnings;
  }

  private static boolean isHeld(Set<Use> sources, Map<Long, List<Column>> holders) {
    return sources.stream()
        .anyMatch(
            use ->
                holders.getOrDefault(use.input().table().id(), List.of()).stream()
                    .anyMatch(column -> column.number() == use.column().number()));
  }
}
