@import dev.rowkeep.app.publish.PublicLook
@param String label
@param dev.rowkeep.spi.ColumnType type
@param dev.rowkeep.engine.query.Grid.Cell cell
<td class="${PublicLook.look(type, cell)}" data-label="${label}">@if(PublicLook.isPicture(type, cell))<a href="${cell.text().strip()}" target="_blank" rel="noopener noreferrer nofollow"><img src="${cell.text().strip()}" alt="${label}" loading="lazy" referrerpolicy="no-referrer"></a>@elseif(PublicLook.isLink(type, cell))<a href="${cell.text().strip()}" target="_blank" rel="noopener noreferrer nofollow">${PublicLook.linkText(cell)}</a>@else${cell.shown()}@endif</td>
