<%-- The texts to edit start with =, since an empty attribute would be left out. --%>
@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.table.SheetView
@import dev.rowkeep.spi.ColumnType
@param dev.rowkeep.engine.store.table.Column column
@param dev.rowkeep.engine.query.Grid.Cell cell
@param boolean editable
!{var type = column.format().type();}
!{boolean edits = editable && SheetView.fitsALine(cell);}
<td class="${GridView.look(column)}" data-copy-text="${SheetView.copied(cell)}" data-too-long="${SheetView.isTooLong(cell) ? "true" : null}" data-edit="${edits ? "=" + SheetView.toEdit(column, cell) : null}" data-day="${edits && type == ColumnType.DATE && !cell.misfit() ? "=" + java.util.Objects.toString(cell.value(), "") : null}">@if(edits && type == ColumnType.BOOLEAN && !cell.misfit())<input type="checkbox" tabindex="-1" aria-label="${column.name()}" checked="${"true".equals(cell.value())}"> @endif@template.parts.cell(column, cell, SheetView.SHOWN_LENGTH)</td>
