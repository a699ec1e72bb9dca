@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.app.web.template.TemplatePlace place
@param dev.rowkeep.engine.output.render.Renders.Preview preview
@param java.util.Optional<dev.rowkeep.spi.render.Output> output
@template.parts.dialog(id = "previewed", title = "Preview of " + preview.row().key(), wide = true, content = @`
  @if(output.isPresent())
    !{var extension = output.get().extension();}
    @template.templates.output(dev.rowkeep.app.server.InertOutputs.isMedia(extension) ? dev.rowkeep.app.web.template.Drawing.address(output.get()) : place.api() + "/rows/" + preview.row().row() + "/preview", extension, "Preview")
    <p class="help">Nothing was sent or billed.@if(preview.reused()) The row's latest output has these values, so a batch would reuse it.@endif</p>
  @else
    @template.parts.banner(tone = Tone.WARN, content = @`This row is invalid. ${preview.reason()}`)
  @endif
  <dl class="pairs" tabindex="0">
    @for(var value : preview.values().entrySet())<dt>${value.getKey()}</dt><dd class="as-written">${value.getValue()}</dd>@endfor
  </dl>
`)
