@import dev.rowkeep.app.server.Responses
@import dev.rowkeep.app.web.*
@param TablePlace table
@param Link link
@param dev.rowkeep.engine.query.Grid grid
!{var export = GridView.toDownload(Link.to("/api/tables/" + Responses.escape(table.connection().connection()) + "/" + Responses.escape(table.stream().stream()) + "/export"), link, grid.table());}
<details class="menu">
  <summary class="button quiet">@template.parts.icon("download")Download</summary>
  <div>
    <p class="small muted">Download ${dev.rowkeep.engine.base.text.Words.count(grid.total(), link.get("q").isBlank() ? "row" : "matching row")} as</p>
    <a href="${export.with("format", "xlsx").toString()}" download>Excel</a>
    <a href="${export.with("format", "csv").toString()}" download>CSV</a>
    <a href="${export.with("format", "json").toString()}" download>JSON</a>
  </div>
</details>
