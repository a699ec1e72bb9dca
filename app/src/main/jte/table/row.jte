@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@param java.util.List<dev.rowkeep.engine.store.table.Column> columns
@param dev.rowkeep.engine.query.Grid.Row row
@template.parts.dialog(id = "row", title = "Row " + row.id(), wide = true, content = @`
  @if(row.orphaned())@template.parts.banner(tone = Tone.WARN, content = @`This row is orphaned: the source no longer sends it.`)@endif
  <dl class="pairs" tabindex="0">
    @for(int i = 0; i < columns.size(); i++)
      !{var column = columns.get(i);}
      <dt>${column.name()}@if(!column.look().visible()) <span class="chip plain">hidden</span>@endif</dt>
      <dd class="as-written">@if(row.cells().get(i).text().isEmpty())<span class="stale">empty</span>@else@template.parts.cell(column = column, cell = row.cells().get(i))@endif</dd>
    @endfor
  </dl>
  <div class="row spread">
    @if(!table.stream().detached())<p class="help">@template.parts.icon("lock") To change this row, change it at the source.</p>@endif
    <a class="button small" href="${dev.rowkeep.app.web.history.HistoryPages.toRow(table, row.id())}">Timeline</a>
  </div>
`)
