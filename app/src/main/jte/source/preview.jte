@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.base.text.Words
@param Page page
@param SourceForm source
@param boolean newKind
@param boolean newFields
@param dev.rowkeep.spi.Problem problem
@param java.util.List<dev.rowkeep.engine.read.staging.Undecodable.Reading> readings
@param dev.rowkeep.engine.manage.connect.Previews.Preview preview
@param String name
@param String schedule
@param java.util.Map<String, String> schedules
@if(newFields)@template.source.fields(source, true)@elseif(newKind)@template.source.settings(source, true)@endif
@if(problem != null)
  <div class="stack">
    @if(readings == null)@template.parts.problem(page, problem)@else<div class="card"><div class="body">@template.source.encodings(readings)</div></div>@endif
    <p class="small"><a href="/new">Start again with another source</a></p>
  </div>
@else
  !{var sample = preview.sample();}
  !{boolean hasTabs = preview.tabs().size() > 1;}
  <form class="stack" hx-post="/new" hx-include="#source" hx-swap="none" hx-sync="this:drop">
    @if(preview.silence() != null)
      @template.parts.banner(tone = Tone.WARN, content = @`<strong>The source did not answer in time.</strong> Check the address. If it is only slow, you can connect it all the same, since a sync waits longer.`)
    @endif
    @if(hasTabs)
      <input type="hidden" name="tabs" value="true">
      <p class="muted">${Words.count(preview.tabs().size(), "tab")}. Each one that is ticked becomes a table.</p>
      @for(var tab : preview.tabs())@template.source.tab(page, tab)@endfor
    @elseif(preview.silence() == null)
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
          @template.source.sample(columns = sample.columns(), rows = sample.rows())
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
    @endif
    @if(preview.files() != null)@template.source.files(page, preview.files())@endif
    @if(sample != null)
      @for(var warning : sample.warnings())@template.parts.warning(page, warning)@endfor
    @endif
    <div class="card">
      <div class="body stack">
        @if(sample != null)@template.source.choices(sample, "")@endif
        <div class="columns">
          @template.parts.field(label = "Name", name = "name", value = name, required = true)
          @template.parts.select(label = "Schedule", name = "schedule", options = schedules, value = schedule)
        </div>
        <div data-problem role="alert"></div>
      </div>
      <footer><a class="button quiet" href="/">Cancel</a><button class="button primary">${preview.needsPicker() ? "Choose streams" : "Connect and import"}</button></footer>
    </div>
  </form>
@endif
