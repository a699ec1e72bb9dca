<%-- Search, filters and order, as one plain form. --%>
@import dev.rowkeep.app.publish.PublicFilters
@import dev.rowkeep.spi.ColumnType
@param dev.rowkeep.app.publish.PublicLook shown
!{var wanted = shown.page().wanted();}
!{var filters = shown.filters();}
<form method="get" action="${shown.start().path()}" role="search" class="controls">
  @if(!shown.embed().isEmpty())<input type="hidden" name="embed" value="${shown.embed()}">@endif
  @if(wanted.size() != null)<input type="hidden" name="size" value="${wanted.size()}">@endif
  <label class="search">@template.parts.icon("search")<input type="search" name="q" value="${wanted.search()}" placeholder="Search" aria-label="Search" maxlength="500" autocomplete="off"></label>
  <select name="sort" aria-label="Sort by">
    <option value="">Sort by…</option>
    @for(var column : shown.page().columns())
      @if(column.type() != ColumnType.IMAGE && column.type() != ColumnType.LINK || shown.order(column) != null)
        <option value="${column.name()}" selected="${"ascending".equals(shown.order(column))}">${column.name()}, ascending</option>
        <option value="-${column.name()}" selected="${"descending".equals(shown.order(column))}">${column.name()}, descending</option>
      @endif
    @endfor
  </select>
  <button class="button primary" data-unscripted>Search</button>
  <details>
    <summary class="button">Filters@template.parts.icon("down")</summary>
    <div class="filters">
      @for(var column : shown.page().columns())
        !{var label = column.name();}
        !{var asked = filters.of(label);}
        !{var range = filters.range(label).orElse(null);}
        !{var field = PublicFilters.rangeField(column);}
        @if(field != null)
          <fieldset class="range">
            <legend class="clip">${label}</legend>
            <input type="${field}" inputmode="${field.equals("text") ? "decimal" : null}" name="${PublicFilters.fromName(label)}" value="${range == null ? null : range.from()}" placeholder="From" aria-label="${label} from" maxlength="200" autocomplete="off">
            <input type="${field}" inputmode="${field.equals("text") ? "decimal" : null}" name="${PublicFilters.toName(label)}" value="${range == null ? null : range.to()}" placeholder="To" aria-label="${label} to" maxlength="200" autocomplete="off">
          </fieldset>
        @endif
        @if(field != null || asked.startsWith("=") || column.type() == ColumnType.IMAGE || column.type() == ColumnType.LINK || shown.page().facets().containsKey(label))
          @if(!asked.isEmpty() && (field == null || range == null))<input type="hidden" name="${PublicFilters.name(label)}" value="${asked}">@endif
        @else
          <label class="field"><span class="label clip">${label}</span><input name="${PublicFilters.name(label)}" value="${asked}" placeholder="${column.type() == ColumnType.BOOLEAN ? "Yes or no" : "Contains…"}" maxlength="500" autocomplete="off"></label>
        @endif
      @endfor
      <div class="row" data-unscripted><button class="button primary">Apply</button></div>
    </div>
  </details>
</form>
