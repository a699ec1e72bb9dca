@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@param Link link
@param dev.rowkeep.engine.grid.Grid grid
@template.table.shell(page = page, table = table, tab = "Rows", content = @`
  <div class="card" id="rows">
    <header>@template.parts.search(link)</header>
    @template.parts.grid(grid = grid, link = link)
  </div>
`)
