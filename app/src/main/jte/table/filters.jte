<%-- The menu that adds a filter to the grid, and a chip for each one that it has. --%>
@import dev.rowkeep.app.web.*
@param TablePlace table
@param Link link
@param dev.rowkeep.engine.query.Grid grid
<details class="menu leading">
  <summary class="button quiet small">@template.parts.icon("plus")Filter</summary>
  <div>
    @for(var column : grid.columns())
      <button type="button" aria-label="Filter by ${column.name()}" hx-get="${new Link(table.url() + "/columns/" + column.number() + "/filter", link.parameters()).toString()}" hx-target="#dialog">${column.name()}</button>
    @endfor
  </div>
</details>
@for(var filter : GridFilter.in(link, grid.table()))
  @template.parts.swap(to = filter.removedFrom(link), id = "filter-" + filter.parameter(), content = @`<span class="unseen">Remove the filter </span><span class="clip">${filter.words()}</span>@template.parts.icon("close")`, look = "chip info filter")
@endfor
