@param dev.rowkeep.app.web.Tone tone
@param gg.jte.Content content
@param gg.jte.Content actions = null
<div class="banner ${tone.css()}">
  @template.parts.icon(tone.icon())
  <div>
    <div>${content}</div>
    @if(actions != null)<div class="row">${actions}</div>@endif
  </div>
</div>
