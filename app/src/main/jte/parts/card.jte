<%-- With flush, the content reaches the card's edges, as a table should. --%>
@param String title
@param gg.jte.Content content
@param gg.jte.Content actions = null
@param boolean flush = false
<section class="card" aria-label="${title}">
  <header>
    <h2>${title}</h2>
    @if(actions != null)<div class="row">${actions}</div>@endif
  </header>
  @if(flush)<div class="scroll" tabindex="0">${content}</div>@else<div class="body stack">${content}</div>@endif
</section>
