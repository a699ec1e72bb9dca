@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@template.table.shell(page = page, table = table, tab = "History", content = @`
  <div class="card">@template.parts.empty(icon = "clock", title = "No history yet", text = "It starts with the first sync that succeeds.")</div>
`)
