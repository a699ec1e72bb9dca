@import dev.rowkeep.app.web.*
@param Page page
@param SourceForm source
@param java.util.List<dev.rowkeep.engine.manage.connect.SourceKind> kinds
@param java.util.List<String> connectors
@template.source.frame(page = page, title = "New connection", fields = @`
  <input type="hidden" name="pasted" value="true">
  <div class="field">
    <label for="address"><h2>Paste a link</h2></label>
    <div class="row">
      <input id="address" class="grow" name="address" placeholder="https://docs.google.com/spreadsheets/d/…" autocomplete="off" spellcheck="false" required autofocus aria-describedby="address-help">
      <button class="button primary">Preview</button>
    </div>
    <p class="help" id="address-help">A Google Sheet shared with “anyone with the link”, or a CSV, Excel, JSON, XML or zip file on the web.</p>
  </div>
  @template.source.settings(source = source)
`, otherwise = @`
  <div class="stack">
    <form class="card" hx-post="/new/upload" hx-encoding="multipart/form-data" hx-trigger="change" hx-swap="none">
      <div class="body stack">
        @template.parts.csrf(page)
        <div data-problem role="alert"></div>
        <div class="field">
          <label for="file"><h2>Upload a file</h2></label>
          <input id="file" type="file" name="file" aria-describedby="file-help">
          <p class="help" id="file-help">CSV, Excel, OpenDocument, JSON or XML, zipped or not. You can upload a newer version whenever you like.</p>
        </div>
        <div class="busy-inside">@template.parts.progress(label = "Uploading…")</div>
      </div>
    </form>
    <section class="card" aria-labelledby="kinds"><div class="body stack">
      <h2 id="kinds">Pick a source</h2>
      <div class="choices">
        @for(var kind : kinds)
          <a class="choice centred" href="${Link.to("/new").with("kind", kind.kind()).toString()}"><span class="tile">@template.parts.icon(Icons.ofKind(kind.kind()))</span><strong>${Labels.kind(kind.kind())}</strong></a>
        @endfor
        <a class="choice centred" href="/new/query"><span class="tile">@template.parts.icon("combine")</span><strong>SQL over your tables</strong></a>
        @for(String name : connectors)
          <a class="choice centred" href="/new/connector/${name}"><span class="tile">@template.parts.icon("plug")</span><strong>${Labels.words(name)}</strong></a>
        @endfor
      </div>
    </div></section>
  </div>
`)
