<%-- The grid of the Rows tab, with its search and filters. --%>
@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.base.text.Words
@param Page page
@param TablePlace table
@param Link link
@param dev.rowkeep.engine.query.Grid grid
!{var tally = grid.table().tally();}
!{boolean orphans = link.get("state").equals("orphaned");}
!{boolean isOwn = table.stream().detached();}
!{int hidden = grid.table().columns().size() - grid.columns().size();}
<header>
  <div class="row grow">
    @template.parts.search(link)
    @template.table.filters(table, link, grid)
  </div>
  <div class="row">
    @if(hidden > 0)<span class="help">${Words.count(hidden, "column")} hidden</span>@endif
    @if(!isOwn)
      @template.parts.swap(link.with("state", null).with("page", null), "state-live", @`Current ${Words.number(tally.live())}`, "chip plain", !orphans)
      @template.parts.swap(link.with("state", "orphaned").with("page", null), "state-orphaned", @`Orphaned ${Words.number(tally.orphaned())}`, "chip plain", orphans)
    @endif
    @template.table.download(table, link, grid)
  </div>
</header>
@template.parts.grid(
  grid = grid,
  link = link,
  leads = java.util.List.of(new Lead("Row", row -> @`<button id="view-${row.id()}" class="button small quiet" hx-get="${table.url()}/rows/${row.id()}" hx-target="#dialog" data-opens-row>${isOwn && page.admin() ? "Edit" : "View"}</button>`)),
  columnTools = column -> @`@if(page.admin())<button id="column-${column.number()}" class="button small quiet square" aria-label="Change the column ${column.name()}" hx-get="${table.url()}/columns/${column.number()}" hx-target="#dialog">@template.parts.icon("down")</button>@endif`,
  whenEmpty = @`
    @if(!GridFilter.in(link, grid.table()).isEmpty())
      @template.parts.empty(icon = "search", title = "No rows match", text = "No row meets all the filters. Press one to remove it.")
    @elseif(orphans)
      @template.parts.empty(icon = "check", title = "No orphaned rows", text = "A row that disappears from the source is kept here, and returns to the table if the source sends it again.")
    @else
      @template.parts.empty(icon = "sheet", title = "No rows", text = isOwn ? "Rows can be added one by one, or imported from a file." : "The source had none when it was last read.")
    @endif
  `)
