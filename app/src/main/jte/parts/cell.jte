<%-- A cell's text, as the origin shows it, cut to at most so many characters. --%>
@import dev.rowkeep.app.web.*
@param dev.rowkeep.engine.store.table.Column column
@param dev.rowkeep.engine.query.Grid.Cell cell
@param int most = Integer.MAX_VALUE
!{var text = dev.rowkeep.engine.base.text.Words.shorten(cell.shown(), most);}@if(cell.misfit())<span class="misfit" title="This does not fit the column's type, so it counts as empty.">${text}</span>@elseif(GridView.isLink(column, cell))<a href="${cell.text()}" target="_blank" rel="noopener noreferrer">${text}</a>@else${text}@endif
