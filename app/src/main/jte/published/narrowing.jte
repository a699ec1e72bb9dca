<%-- The filters in force, and the facets' values among the rows that they leave. --%>
@param dev.rowkeep.app.publish.PublicLook shown
!{var filters = shown.filters();}
@if(!filters.chips().isEmpty() || !filters.facets().isEmpty())
<div class="narrowing">
  @if(!filters.chips().isEmpty())
    <div class="row" role="group" aria-label="Filters in use">
      @for(var chip : filters.chips())<a class="chip" aria-current="true" href="${chip.without()}" rel="nofollow"><span class="clip">${chip.text()}</span>@template.parts.icon("close")<span class="unseen">Remove</span></a>@endfor
      <a class="button quiet small" href="${shown.start().with("sort", shown.page().wanted().sort()).toString()}">Clear all</a>
    </div>
  @endif
  @for(var facet : filters.facets())
    <div class="row facet" role="group" aria-label="${facet.getKey()}">
      <span class="label clip">${facet.getKey()}</span>
      @for(var value : facet.getValue())<a class="chip plain" href="${filters.choosing(facet.getKey(), value)}" rel="nofollow"><span class="clip">${value.shown()}</span> <small>${dev.rowkeep.engine.base.text.Words.number(value.count())}</small></a>@endfor
    </div>
  @endfor
</div>
@endif
