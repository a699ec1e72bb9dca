<%-- Search, filters and order, as one plain form. --%>
@import dev.rowkeep.app.publish.PublicLook
@param PublicLook shown
!{var wanted = shown.page().wanted();}
<form method="get" action="${shown.start().path()}" role="search" class="controls">
  @if(!shown.embed().isEmpty())<input type="hidden" name="embed" value="${shown.embed()}">@endif
  <label class="search">@template.parts.icon("search")<input type="search" name="q" value="${wanted.search()}" placeholder="Search" aria-label="Search" maxlength="500"></label>
  <button class="button primary">Search</button>
  @if(wanted.narrows())<a class="button quiet" href="${shown.start().with("sort", wanted.sort()).toString()}">Clear</a>@endif
  <details open="${!wanted.filters().isEmpty()}">
    <summary class="button">Filters@if(!wanted.filters().isEmpty()) <span class="chip good">${wanted.filters().size()}</span>@endif@template.parts.icon("down")</summary>
    <div class="filters">
      @for(var column : shown.page().columns())
        @if(column.type() != dev.rowkeep.spi.ColumnType.IMAGE)
          <label class="field"><span class="label clip">${column.name()}</span><input name="${PublicLook.filterName(column)}" value="${shown.filter(column)}" placeholder="${PublicLook.filterHint(column.type())}" maxlength="500"></label>
        @endif
      @endfor
      <div class="field">
        <label for="sort">Sort by</label>
        <select id="sort" name="sort">
          <option value="">Usual order</option>
          @for(var column : shown.page().columns())
            <option value="${column.name()}" selected="${"ascending".equals(shown.order(column))}">${column.name()}, ascending</option>
            <option value="-${column.name()}" selected="${"descending".equals(shown.order(column))}">${column.name()}, descending</option>
          @endfor
        </select>
      </div>
      <div class="row"><button class="button primary">Apply</button></div>
    </div>
  </details>
</form>
