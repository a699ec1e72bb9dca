<%-- A table's own grid. sheet.js scrolls it on through further pages. --%>
@import dev.rowkeep.app.web.*
@param dev.rowkeep.app.web.table.SheetView sheet
!{var grid = sheet.grid();}
<div class="scroll sheet" data-table="${sheet.table().url()}" data-rows="${sheet.under("/rows").toString()}" data-marks="${sheet.marksUrl()}" data-page-size="${grid.pageSize()}">
  <table class="grid" role="grid" tabindex="0" aria-label="Rows" aria-describedby="${grid.total() > 0 ? "sheet-keys" : null}" aria-multiselectable="true" aria-rowcount="${grid.total() + 1}" data-editable="${sheet.isEditable() ? "true" : null}">
    <thead>
      <tr aria-rowindex="1">
        <th scope="col" class="lead"><span class="unseen">Row</span></th>
        @for(var column : grid.columns())
          <th scope="col" aria-sort="${GridView.order(sheet.link(), column)}" data-column="${column.number()}" data-name="${column.name()}" data-key="${sheet.isKey(column) ? "true" : null}" draggable="${sheet.isAdmin() ? "true" : null}">
            <div>
              @if(sheet.isKey(column))<span class="muted" title="The key, which tells the rows apart">@template.parts.icon("key")</span>@endif
              @template.parts.columnHead(sheet.link(), column)
              <button id="column-${column.number()}" class="button small quiet square" aria-label="Menu of the column ${column.name()}" hx-get="${sheet.under("/columns/" + column.number()).toString()}" hx-target="#dialog">@template.parts.icon("down")</button>
            </div>
            <span class="edge" title="Drag to resize, or double-click to reset"></span>
          </th>
        @endfor
        <td aria-hidden="true"></td>
      </tr>
    </thead>
    @template.table.sheetRows(sheet)
  </table>
</div>
@if(sheet.isEditable())
<template id="cell-editor">
  <form class="editor" hx-post="${sheet.table().url()}" hx-target="closest td" hx-swap="outerHTML" hx-sync="this:drop">
    <input name="text" autocomplete="off">
    <div data-problem role="alert"></div>
  </form>
</template>
@endif
