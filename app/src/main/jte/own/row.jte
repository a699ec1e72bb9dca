<%-- Edits a row of a detached table or, without one, adds one. --%>
@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@param java.util.List<dev.rowkeep.engine.store.table.Column> columns
@param dev.rowkeep.engine.query.Grid.Row row = null
!{var url = table.url() + "/rows" + (row == null ? "" : "/" + row.id());}
@template.parts.dialog(id = "row", title = row == null ? "Add a row" : "Row " + row.id(), wide = true, content = @`
  @template.parts.form(page = page, action = url, content = @`
    <div class="columns">
      @for(int i = 0; i < columns.size(); i++)
        !{var column = columns.get(i);}
        !{var text = row == null ? "" : dev.rowkeep.app.web.table.SheetView.toEdit(column, row.cells().get(i));}
        <div class="field">
          <label for="cell-${column.number()}">${column.name()}</label>
          <input type="hidden" name="was.${column.number()}" value="${text}">
          @if(text.length() > 80 || text.contains("\n") || text.contains("\r"))
            <%-- A browser drops the first line break in a text area. --%>
            <textarea id="cell-${column.number()}" name="cell.${column.number()}" rows="3" autofocus="${i == 0}">${"\n" + text}</textarea>
          @else
            <input id="cell-${column.number()}" name="cell.${column.number()}" value="${text}" placeholder="${Labels.type(column.format().type())}" autocomplete="off" autofocus="${i == 0}">
          @endif
        </div>
      @endfor
    </div>
    <div class="row">
      @if(row != null)<button type="button" class="button danger" hx-post="${url}/delete" hx-swap="none" hx-confirm="Delete this row?">Delete row</button>@endif
            @if(row != null)<a class="button" href="${dev.rowkeep.app.web.history.HistoryPages.toRow(table, row.id())}">Timeline</a>@endif
      <div class="push">@template.parts.confirm(label = row == null ? "Add row" : "Save")</div>
    </div>
  `)
`)
