@import dev.rowkeep.engine.base.text.Words
@param dev.rowkeep.app.publish.PublicLook shown
@param String label
!{long number = shown.page().wanted().page();}
!{long pages = shown.page().pages();}
<nav class="pager" aria-label="${label}">
  <span>Page ${Words.number(number)} of ${Words.number(pages)}</span>
  <span class="row">
    @if(number > 1)
      <a class="button quiet wide-only" href="${shown.toPage(1)}">First</a>
      <a class="button" rel="prev" href="${shown.toPage(Math.min(pages, number - 1))}">Previous</a>
    @endif
    @if(number < pages)
      <a class="button" rel="next" href="${shown.toPage(number + 1)}">Next</a>
      <a class="button quiet wide-only" href="${shown.toPage(pages)}">Last</a>
    @endif
  </span>
</nav>
