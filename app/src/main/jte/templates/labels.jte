@import dev.rowkeep.engine.output.print.SheetLayout
@param dev.rowkeep.app.web.template.TemplatePlace place
@template.parts.dialog(id = "labels", title = "All outputs as one PDF", content = @`
  <form method="get" action="${place.api()}/pdf" class="stack">
    <label class="field"><span class="label">Outputs on a page</span><input type="number" name="perPage" value="${SheetLayout.USUAL.perPage()}" min="1" max="${SheetLayout.MOST_PER_PAGE}" required></label>
    @template.parts.select(label = "Paper", name = "paper", options = new java.util.TreeMap<>(java.util.Map.of("a4", "A4", "letter", "US Letter")), value = "a4", help = "It has the same rows as the zip, with marks to cut along.")
    <div class="row end"><button class="button primary">@template.parts.icon("download")Download</button></div>
  </form>
`)
