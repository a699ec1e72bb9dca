@param dev.rowkeep.app.web.Page page
@param dev.rowkeep.app.web.template.Drawing drawing
@param boolean isTile
@if(isTile)
  @if(drawing.picture() != null)<img src="${drawing.picture()}" alt="">@else<span class="help">No preview</span>@endif
@else
  @if(drawing.picture() == null)
    @template.parts.banner(tone = dev.rowkeep.app.web.Tone.WARN, content = @`${String.join(" ", drawing.notes())}`)
  @else
    <img class="output" src="${drawing.picture()}" alt="Preview">
    <p class="help">Drawn with the table's first row. ${String.join(" ", drawing.notes())}</p>
  @endif
@endif
