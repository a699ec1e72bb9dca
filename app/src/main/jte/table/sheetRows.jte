@param dev.rowkeep.app.web.table.SheetView sheet
!{var grid = sheet.grid();}
<tbody data-page="${grid.page()}" data-total="${grid.total()}" data-columns="${sheet.columns()}">
  @for(int place = 0; place < grid.rows().size(); place++)
    !{var row = grid.rows().get(place);}
    !{long number = sheet.firstRow() + place;}
    <tr class="${row.orphaned() ? "orphaned" : null}" data-id="${row.id()}" aria-rowindex="${number + 1}"><th scope="row" class="lead"><button type="button" tabindex="-1" aria-label="Open row ${number}" data-opens-row>${dev.rowkeep.engine.base.text.Words.number(number)}</button></th>@for(int i = 0; i < grid.columns().size(); i++)@template.table.cell(grid.columns().get(i), row.cells().get(i), sheet.isEditable())@endfor</tr>
  @endfor
</tbody>
