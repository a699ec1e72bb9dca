@param String icon
@param String title
@param String text
@param gg.jte.Content actions = null
<div class="empty">
  <span class="tile">@template.parts.icon(icon)</span>
  <h2>${title}</h2>
  <p>${text}</p>
  @if(actions != null)<div class="row">${actions}</div>@endif
</div>
