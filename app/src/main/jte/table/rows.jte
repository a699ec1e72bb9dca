@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@param Link link
@param dev.rowkeep.engine.query.Grid grid
@param dev.rowkeep.engine.manage.status.Freshness freshness
@param SourceForm reading
@param dev.rowkeep.app.web.table.Notices notices
!{boolean isOwn = table.stream().detached();}
@template.table.shell(page = page, table = table, tab = "Rows", head = @`
  <link rel="stylesheet" href="${Assets.url("sheet.css")}">
  @for(String script : java.util.List.of("sheet-rows.js", "sheet-columns.js", "sheet-editor.js", "sheet-cells.js", "sheet.js"))<script src="${Assets.url(script)}" defer></script>@endfor
`, content = @`
  @template.parts.live(content = @`
    @if(!isOwn)
      @template.table.strip(page = page, table = table, freshness = freshness, exists = grid != null)
      @template.table.notices(page = page, table = table, freshness = freshness, stored = grid == null ? null : grid.table(), notices = notices)
    @endif
    <div class="card" id="rows">
      @if(grid != null)
        @template.table.data(page, new dev.rowkeep.app.web.table.SheetView(table, link, grid, page.admin()))
      @elseif(table.connection().timing().progress() != null)
        @template.parts.empty(icon = "sync", title = "The first import is under way", text = "The rows appear here when it ends. It carries on if you close this page.")
      @else
        @template.parts.empty(icon = "sheet", title = "No rows yet", text = "They appear here after the first sync that succeeds.")
      @endif
    </div>
  `)
  @if(page.admin() && isOwn)
    @template.own.dialogs(page, table, reading)
  @elseif(page.admin())
    @template.own.detach(page, table)
    @if(table.connection().kind().equals("upload"))
      @template.parts.dialog(id = "upload", title = "Upload a new version", content = @`
        @template.parts.form(page = page, action = Link.toConnection(table.connection().connection()) + "/file", files = true, content = @`
          @template.parts.field(label = "File", name = "file", type = "file", required = true, help = "Rowkeep compares it with the table, and changes only the rows that differ.")
          @template.parts.confirm(label = "Upload and sync")
        `)
      `)
    @endif
  @endif
`)
