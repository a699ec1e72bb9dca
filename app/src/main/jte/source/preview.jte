@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.store.table.Table
@import dev.rowkeep.engine.base.text.Words
@import java.util.List
@param Page page
@param SourceForm source
@param boolean newKind
@param dev.rowkeep.spi.Problem problem
@param dev.rowkeep.engine.manage.connect.Previews.Preview preview
@param String name
@param String schedule
@param java.util.Map<String, String> schedules
@if(newKind)@template.source.settings(source, true)@endif
@if(problem != null)
  <div class="stack">
    @template.parts.problem(page, problem)
    <p class="small"><a href="/new">Start again with another source</a></p>
  </div>
@else
  !{var sample = preview.sample();}
  <div class="stack">
    <section class="card" aria-labelledby="preview-title">
      <header>
        <div class="row"><h2 id="preview-title">Preview</h2>@template.parts.chip(Tone.PLAIN, Labels.kind(preview.kind()), Icons.ofKind(preview.kind()))</div>
        @if(sample != null)
          <span class="small muted" title="${sample.dialect()}">${Words.count(sample.total(), "row")}, ${Words.count(sample.columns().size(), "column")}</span>
        @elseif(preview.needsPicker())
          <span class="small muted">${Words.count(preview.streams().size(), "stream")}</span>
        @endif
      </header>
      @if(sample != null)
        @template.source.sample(sample)
      @elseif(preview.needsPicker())
        <div class="body stack">
          <p class="muted">Each stream that you choose next becomes a table.</p>
          <div class="row">
            @for(var stream : preview.streams().stream().limit(24).toList())<span class="chip plain">${Words.shorten(stream.name(), 40)}</span>@endfor
            @if(preview.streams().size() > 24)<span class="small muted">and ${Words.number(preview.streams().size() - 24)} more</span>@endif
          </div>
        </div>
      @else
        <div class="body"><p class="muted">This source cannot be previewed, but you can connect it and choose a key after its first import.</p></div>
      @endif
    </section>
    @if(preview.files() != null)@template.source.files(page, preview.files())@endif
    @if(sample != null)
      @for(var warning : sample.warnings())@template.parts.warning(page, warning)@endfor
    @endif
    <form class="card" hx-post="/new" hx-include="#source" hx-swap="none" hx-sync="this:drop">
      <div class="body stack">
        @if(sample != null && !sample.columns().isEmpty())@template.source.key(KeyForm.of(Table.unborn(0, ""), sample.columns(), sample.keys(), List.of()))@endif
        @if(sample != null && !sample.columns().isEmpty())@template.source.privacy(sample.columns())@endif
        <div class="columns">
          @template.parts.field(label = "Name", name = "name", value = name, required = true)
          @template.parts.select(label = "Schedule", name = "schedule", options = schedules, value = schedule)
        </div>
        <div data-problem role="alert"></div>
      </div>
      <footer><a class="button quiet" href="/">Cancel</a><button class="button primary">${preview.needsPicker() ? "Choose streams" : "Connect and import"}</button></footer>
    </form>
  </div>
@endif
