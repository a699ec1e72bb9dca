@param String title
@param gg.jte.Content crumbs = null
@param gg.jte.Content chips = null
@param gg.jte.Content actions = null
<div class="heading">
  <div>
    @if(crumbs != null)<nav class="crumbs" aria-label="Breadcrumb">${crumbs}</nav>@endif
    <div class="row"><h1>${title}</h1>${chips}</div>
  </div>
  @if(actions != null)<div class="row">${actions}</div>@endif
</div>
