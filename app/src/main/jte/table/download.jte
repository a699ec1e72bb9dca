@import dev.rowkeep.app.server.Responses
@import dev.rowkeep.app.web.*
@param TablePlace table
@param Link link
@param dev.rowkeep.engine.query.Grid grid
!{var export = Link.to("/api/tables/" + Responses.escape(table.connection().connection()) + "/" + Responses.escape(table.stream().stream()) + "/export");}
<details class="menu">
  <summary class="button quiet small">@template.parts.icon("download")Download</summary>
  <div>
    <p class="small muted">Download ${dev.rowkeep.engine.base.text.Words.count(grid.total(), link.get("q").isBlank() && GridFilter.in(link, grid.table()).isEmpty() ? "row" : "matching row")} as</p>
    <a href="${GridView.toDownload(export, "xlsx", link, grid.table())}" download>Excel</a>
    <a href="${GridView.toDownload(export, "csv", link, grid.table())}" download>CSV</a>
    <a href="${GridView.toDownload(export, "json", link, grid.table())}" download>JSON</a>
  </div>
</details>
