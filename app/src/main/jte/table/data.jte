<%-- The grid of the Rows tab, with its search and filters. --%>
@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.base.text.Words
@param Page page
@param dev.rowkeep.app.web.table.SheetView sheet
!{var table = sheet.table(); var link = sheet.link(); var grid = sheet.grid();}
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
    @if(sheet.isEditable())
      @template.own.tools(table)
    @elseif(!isOwn)
      @template.parts.swap(link.with("state", null).with("page", null), "state-live", @`Current ${Words.number(tally.live())}`, "chip plain", !orphans)
      @template.parts.swap(link.with("state", "orphaned").with("page", null), "state-orphaned", @`Orphaned ${Words.number(tally.orphaned())}`, "chip plain", orphans)
    @endif
    @if(page.admin() && !orphans)
      <a class="button quiet small" href="${sheet.under("/new-view").with("ticked", "true").toString()}">Save as view</a>
      <a class="button quiet small" href="${sheet.under("/new-view").toString()}">Publish this</a>
    @endif
    @template.table.download(table, link, grid)
  </div>
</header>
@template.table.sheet(sheet)
@if(grid.total() > 0)
  <footer class="help">
    <span><span>${Words.count(grid.total(), "row")}</span>@if(hidden > 0) · ${Words.count(hidden, "column")} hidden@endif <strong id="sheet-said" role="status"></strong></span>
    @if(sheet.marksUrl() != null)<span class="legend"><span class="warn">changed by the last sync</span><span class="good">new</span></span>@endif
    <span id="sheet-keys" class="wide-only">Arrows move, Shift selects, Ctrl+C copies, Space opens the row@if(sheet.isEditable()), and Enter edits@endif.</span>
  </footer>
@elseif(!GridFilter.in(link, grid.table()).isEmpty())
  @template.parts.empty(icon = "search", title = "No rows match", text = "No row meets all the filters. Press one to remove it.")
@elseif(orphans && link.get("q").isBlank())
  @template.parts.empty(icon = "check", title = "No orphaned rows", text = "A row that disappears from the source is kept here, and returns to the table if the source sends it again.")
@else
  @template.parts.noRows(link, isOwn ? "Rows can be added one by one, or imported from a file." : "The source had none when it was last read.")
@endif
