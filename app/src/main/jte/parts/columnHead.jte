<%-- The inside of a grid's heading: its name, which sorts, and its type. --%>
@import dev.rowkeep.app.web.*
@param Link link
@param dev.rowkeep.engine.store.table.Column column
!{var order = GridView.order(link, column);}
@template.parts.swap(to = GridView.nextOrder(link, column), id = "sort-" + column.number(), content = @`${column.name()}`)
@if(order != null)@template.parts.icon(order)@endif
@if(column.isMissing())<span class="chip warn">not sent</span>@else<span class="type">${Labels.type(column.format().type())}</span>@endif
