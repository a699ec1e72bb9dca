<%-- It belongs inside the element with the id "rows". --%>
@import dev.rowkeep.engine.base.text.Words
@param dev.rowkeep.app.web.Link link
@param long number
@param int size
@param long total
@param String noun = "row"
!{long pages = Math.max(1, (total + size - 1) / size);}
<nav class="pager" aria-label="Pages">
  <span role="status">@if(pages > 1 && number <= pages)${Words.number((number - 1) * size + 1)}–${Words.number(Math.min(total, number * size))} of @endif${Words.count(total, noun)}</span>
  @if(pages > 1 || number > 1)
    <span class="row">
      @if(number > 1)
        @template.parts.swap(to = link.with("page", null), id = "page-first", look = "button small quiet", content = @`First`)
        @template.parts.swap(to = link.with("page", "" + Math.min(pages, number - 1)), id = "page-previous", look = "button small", content = @`Previous`)
      @endif
      <span>Page ${Words.number(number)} of ${Words.number(pages)}</span>
      @if(number < pages)
        @template.parts.swap(to = link.with("page", "" + (number + 1)), id = "page-next", look = "button small", content = @`Next`)
        @template.parts.swap(to = link.with("page", "" + pages), id = "page-last", look = "button small quiet", content = @`Last`)
      @endif
    </span>
  @endif
</nav>
