@import dev.rowkeep.app.publish.PublicLook
@param String label
@param dev.rowkeep.spi.ColumnType type
@param dev.rowkeep.engine.output.view.ShownRow.Item item
@param String part = null
!{var cell = item.cell();}
<td class="${PublicLook.look(type, cell)}" data-label="${label}" data-part="${part}">@if(PublicLook.isPicture(type, cell))<a href="${cell.text().strip()}" target="_blank" rel="noopener noreferrer nofollow"><img src="${cell.text().strip()}" alt="${label}" loading="lazy" referrerpolicy="no-referrer"></a>@elseif(PublicLook.isLink(type, cell))<a class="${item.button().isEmpty() ? null : "button primary"}" href="${cell.text().strip()}" target="_blank" rel="noopener noreferrer nofollow">${item.button().isEmpty() ? PublicLook.linkText(cell) : item.button()}</a>@else${cell.shown()}@endif@for(var badge : item.badges())<span class="chip ${PublicLook.tone(badge.colour())}">${badge.badge()}</span>@endfor</td>
