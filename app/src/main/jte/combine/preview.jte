@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.base.text.Words
@param Page page
@param dev.rowkeep.app.web.combine.QueryPreview preview
@param gg.jte.Content actions = null
!{var sample = preview.sample();}
<section class="card" aria-labelledby="preview-title">
  <header>
    <div class="row"><h2 id="preview-title">Preview</h2>@if(sample != null)<span class="small muted">${Words.count(sample.total(), "row")}, ${Words.count(sample.columns().size(), "column")}</span>@endif</div>
    ${actions}
  </header>
  @if(sample != null)
    @template.source.sample(columns = sample.columns(), rows = sample.rows())
  @elseif(preview.problem() != null)
    <div class="body">@template.parts.problem(page, preview.problem())</div>
  @else
    <div class="body"><p class="muted">This takes too long to preview, but you can still make the table.</p></div>
  @endif
</section>
@if(sample != null)@for(var warning : sample.warnings())@template.parts.warning(page, warning)@endfor@endif
