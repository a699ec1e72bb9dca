@import dev.rowkeep.engine.base.text.Words
@param dev.rowkeep.app.web.Page page
@param dev.rowkeep.engine.manage.connect.Previews.Tab tab
!{var sample = tab.sample();}
<section class="card tab" aria-label="The tab ${tab.name()}">
  <header>
    <label class="check"><input type="checkbox" name="tab" value="${tab.name()}" checked="${tab.problem() == null}" aria-label="Import ${tab.name()}"><h2>${tab.name()}</h2></label>
    @if(sample != null)<span class="small muted">${Words.count(sample.total(), "row")}, ${Words.count(sample.columns().size(), "column")}</span>@endif
  </header>
  @if(sample != null)@template.source.sample(sample.columns(), sample.rows(), "First rows of " + tab.name())@endif
  <div class="body stack">
    @if(sample != null)
      @for(var warning : sample.warnings())@template.parts.warning(page, warning)@endfor
      @template.source.choices(sample, "." + tab.name())
    @elseif(tab.problem() != null)
      @template.parts.problem(page, tab.problem())
    @else
      <p class="muted">It was too slow to preview. You can choose a key after its first import.</p>
    @endif
  </div>
</section>
