@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@param SourceForm source
@param java.util.List<dev.rowkeep.app.web.table.TableSettingsPages.Tick> ticks
@param String hidden
!{var stream = table.stream();}
@template.table.shell(page = page, table = table, tab = "Settings", content = @`
  <div class="stack measure">
    <form class="card" hx-post="${table.url()}/settings" hx-swap="none" hx-sync="this:drop">
      @template.parts.csrf(page)
      <input type="hidden" name="${dev.rowkeep.app.web.table.TableSettingsPages.HIDDEN}" value="${hidden}">
      <div class="body stack">
        @if(!stream.detached())
          <h2>Source</h2>
          @if(table.connection().streams().size() > 1)<p class="help">The other tables of ${table.connection().title()} share this source.</p>@endif
          @template.source.fields(source)
          <hr>
        @endif
        <div class="row spread">
          <h2>Columns to show</h2>
          @if(!stream.detached())<button type="button" class="button small" hx-post="${table.url()}/settings/fetch" hx-target="#ticks">@template.parts.icon("sync")Fetch columns</button>@endif
        </div>
        <div id="ticks" class="stack tight">@template.table.ticks(ticks = ticks)</div>
        <div data-problem role="alert"></div>
      </div>
      <footer><span class="help">Hidden columns keep their cells.</span><button class="button primary">Update</button></footer>
    </form>
    @if(stream.on() && stream.mode().usesKey())
      @template.parts.card(title = "Key", content = @`
        <div class="row spread">
          <p class="muted grow">${stream.key().isEmpty() ? "This table has no key, so an edited row counts as a new one." : "Rows are told apart by " + String.join(" + ", stream.key()) + "."}</p>
          @template.table.keyButton(page, table, stream.key().isEmpty() ? "Choose a key" : "Change the key")
        </div>
      `)
    @endif
    <p class="help">In SQL, the shown columns are <code>${stream.table().replaceFirst("^raw", "views")}</code>, and everything is in <code>${stream.table()}</code>.</p>
  </div>
`)
