@param dev.rowkeep.app.web.TablePlace table
<button type="button" class="button small" data-open="import">@template.parts.icon("upload")Import rows</button>
<button type="button" class="button small" data-open="add-column">Add column</button>
<button type="button" class="button small primary" hx-get="${table.url()}/new-row" hx-target="#dialog">@template.parts.icon("plus")Add row</button>
