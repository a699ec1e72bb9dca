package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.query.GridReader;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.TypedColumn;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.render.Output;
import dev.rowkeep.spi.render.Renderer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Previews settings that are not saved, on a table's first row. */
public final class Sketches {
  private final RenderServices shop;

  /** Settings that their renderer has accepted, and what the first row would give them. */
  public final class Sketch {
    private final Template template;
    private final Map<String, String> values;
    private final Caller caller;

    private Sketch(Template template, Map<String, String> values, Caller caller) {
      this.template = template;
      this.values = values;
      this.caller = caller;
    }

    /** The required variables that the row does not fill. */
    public List<String> lacking() {
      return template.bindings().stream()
          .filter(Binding::required)
          .map(Binding::variable)
          .filter(variable -> values.getOrDefault(variable, "").isBlank())
          .toList();
    }

    /** With these values in place of the row's. */
    public Output draw(Map<String, String> instead) {
      Map<String, String> all = new LinkedHashMap<>(values);
      all.putAll(instead);
      return RowJob.preview(shop, template, 0, all, caller.environment());
    }
  }

  Sketches(RenderServices shop) {
    this.shop = shop;
  }

  /** The settings are changes to the template {@code name}, or for null those of a new one. */
  public Sketch of(
      String table, @Nullable String name, Map<String, String> settings, Caller caller) {
    Renderers renderers = shop.renderers();
    Template saved = name == null ? null : shop.store().read(sql -> TemplateRecords.get(sql, name));
    Renderer renderer = saved == null ? renderers.chosenBy(settings) : renderers.get(saved.kind());
    Renderers.Inspected inspected =
        renderers.inspect(
            renderer, saved == null ? Map.of() : renderers.reveal(saved), settings, caller);
    return shop.read(
        (work, sql) -> {
          Table found = TableRef.find(sql, table).table();
          List<Binding> bindings =
              Mappings.of(
                  inspected.blueprint().variables(),
                  saved == null ? List.of() : saved.bindings(),
                  found);
          List<TypedColumn> columns = TypedColumn.of(found.columns());
          Grid first =
              new GridReader(work, sql, found)
                  .page(
                      RowsQuery.EVERY_ROW
                          .showing(new RowsQuery.Columns(columns, columns))
                          .onPage(1, 1));
          Template unsaved =
              new Template(
                  0,
                  "sketch",
                  found.id(),
                  renderer.kind(),
                  "",
                  inspected.sealed(),
                  null,
                  "",
                  inspected.design(),
                  bindings,
                  Filter.NONE,
                  Policy.USUAL,
                  true,
                  false,
                  null,
                  null);
          return new Sketch(unsaved, values(bindings, first), caller);
        });
  }

  private static Map<String, String> values(List<Binding> bindings, Grid first) {
    Map<Integer, String> cells = new HashMap<>();
    for (Grid.Row row : first.rows()) {
      for (int i = 0; i < row.cells().size(); i++) {
        cells.put(first.columns().get(i).number(), row.cells().get(i).shown());
      }
    }
    Map<String, String> values = new LinkedHashMap<>();
    for (Binding binding : bindings) {
      String value = binding.column() == null ? binding.constant() : cells.get(binding.column());
      if (value != null) {
        values.put(binding.variable(), value);
      }
    }
    return values;
  }
}
