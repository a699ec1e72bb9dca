package dev.rowkeep.bench;

import com.github.jknack.handlebars.Handlebars;
import com.github.jknack.handlebars.Template;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.output.render.Batch;
import dev.rowkeep.engine.output.render.Rendering;
import dev.rowkeep.engine.output.render.Renders;
import dev.rowkeep.engine.output.render.Selection;
import dev.rowkeep.engine.output.render.TemplateEdit;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.sync.run.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What templates cost: to render, to a sync, and to count. */
final class RenderSuite {
  private static final String CARD =
      "<article id=\"{{sku}}\"><h1>{{name}}</h1><p>{{description}}</p><b>{{price}}</b></article>";
  private static final int FILES = 10_000;
  private static final int RENDERED = 100_000;

  private RenderSuite() {}

  static void run(Lab lab) throws Exception {
    files(lab);
    largeTable(lab);
    lab.report("10,000 file renders", "bare Handlebars loop", 2);
    lab.report("1% sync, 100,000 rows rendered", "with no template", 1.2);
    lab.report("counting Render N", "grid search", 1);
  }

  /** With every row of the catalogue rendered, which takes a while to set up. */
  static void allRendered(Lab lab) throws Exception {
    try (Product product = new Product(lab, "")) {
      Rendering rendering = connect(product, lab.catalog(lab.rows()).resolve("v1.csv"));
      addCards(rendering);
      render(rendering, lab.rows());
      lab.rounds(
          () -> {
            lab.time(
                "grid search",
                () ->
                    product
                        .engine()
                        .grids()
                        .page("t", table -> RowsQuery.FIRST_PAGE.searching("kettle")));
            countAfterEdit(lab, rendering, "Render N after an edit", CARD + "!");
            countAfterEdit(lab, rendering, "Render N after taking it back", CARD);
          });
      lab.report("Render N after an edit", "grid search", 1);
      lab.report("Render N after taking it back", "grid search", 1);
      lab.time("removal", () -> rendering.templates().remove("cards"));
      lab.line(
          "Removing the template, with no server",
          Lab.duration(lab.seconds("removal")),
          "",
          "",
          "");
    }
  }

  private static void countAfterEdit(Lab lab, Rendering rendering, String name, String text)
      throws Exception {
    rendering
        .templates()
        .edit("cards", TemplateEdit.ofSettings(Map.of("file", text)), null, operator());
    Renders.Standing standing = lab.timed(name, () -> rendering.renders().standing("cards"));
    Lab.expect(standing.due() == (text.equals(CARD) ? 0 : lab.rows()), name, standing);
  }

  private static void files(Lab lab) throws Exception {
    int count = lab.scaled(FILES);
    Path catalog = lab.catalog(count).resolve("v1.csv");
    lab.rounds(
        () -> {
          try (Product product = new Product(lab, "")) {
            Rendering rendering = connect(product, catalog);
            addCards(rendering);
            List<Map<String, String>> rows = values(product);
            Path folder = lab.newFolder();
            lab.time("bare Handlebars loop", () -> bareLoop(rows, folder));
            lab.time("10,000 file renders", () -> render(rendering, count));
            Folders.delete(folder);
          }
        });
  }

  private static void largeTable(Lab lab) throws Exception {
    Path catalog = lab.catalog(lab.rows());
    try (Product plain = new Product(lab, "");
        Product rendered = new Product(lab, "")) {
      connect(plain, catalog.resolve("v1.csv"));
      Rendering rendering = connect(rendered, catalog.resolve("v1.csv"));
      addCards(rendering);
      String limit =
          rendered
              .engine()
              .store()
              .read(
                  sql ->
                      sql.list(
                          "SELECT sku FROM raw.t__data ORDER BY lower(sku) LIMIT 1 OFFSET "
                              + lab.scaled(RENDERED),
                          row -> row.getString(1)))
              .get(0);
      choose(rendering, List.of("sku < " + limit));
      render(rendering, lab.scaled(RENDERED));
      choose(rendering, List.of());
      lab.rounds(
          () -> {
            for (String version : List.of("v2.csv", "v1.csv")) {
              plain.place(catalog.resolve(version));
              rendered.place(catalog.resolve(version));
              lab.time("with no template", () -> plain.sync(Outcome.APPLIED));
              lab.time("1% sync, 100,000 rows rendered", () -> rendered.sync(Outcome.APPLIED));
            }
          });
      rendered.place(catalog.resolve("v2.csv"));
      if (rendered.sync(Outcome.APPLIED).streams().get(0).toRender() == 0) {
        throw new IllegalStateException("The sync changed no rendered row");
      }
      lab.rounds(
          () -> {
            Grid found =
                lab.timed(
                    "grid search",
                    () ->
                        rendered
                            .engine()
                            .grids()
                            .page("t", table -> RowsQuery.FIRST_PAGE.searching("kettle")));
            Lab.expect(found.total() > 0, "grid search", found);
            Renders.Standing standing =
                lab.timed("counting Render N", () -> rendering.renders().standing("cards"));
            Lab.expect(
                standing.due() > lab.rows() - lab.scaled(RENDERED), "counting Render N", standing);
          });
    }
  }

  private static Rendering connect(Product product, Path file) throws IOException {
    product.add(product.place(file), Map.of(), Product.keyed("sku"));
    return product.engine().rendering();
  }

  private static void addCards(Rendering rendering) {
    rendering
        .templates()
        .add("cards", "t", TemplateEdit.ofSettings(Map.of("file", CARD)), null, operator());
  }

  private static void choose(Rendering rendering, List<String> where) {
    rendering
        .templates()
        .edit(
            "cards",
            Json.read(Json.write(Map.of("where", where)), TemplateEdit.class),
            null,
            operator());
  }

  private static void render(Rendering rendering, int expected) {
    Batch batch = rendering.batches().render("cards", Selection.DUE, 0, Map.of(), progress -> {});
    if (batch.rendered() != expected) {
      throw new IllegalStateException("Expected " + expected + " renders but got " + batch);
    }
  }

  private static List<Map<String, String>> values(Product product) {
    return product
        .engine()
        .store()
        .read(
            sql ->
                sql.list(
                    "SELECT sku, name, coalesce(description, ''), coalesce(CAST(price AS VARCHAR), '') FROM views.t__data",
                    row ->
                        Map.of(
                            "sku",
                            row.getString(1),
                            "name",
                            row.getString(2),
                            "description",
                            row.getString(3),
                            "price",
                            row.getString(4))));
  }

  private static void bareLoop(List<Map<String, String>> rows, Path folder) throws IOException {
    Template template = new Handlebars().compileInline(CARD);
    for (int i = 0; i < rows.size(); i++) {
      Files.writeString(folder.resolve(i + ".html"), template.apply(rows.get(i)));
    }
  }

  private static Caller operator() {
    return new Caller(Path.of(""), Map.of());
  }
}
