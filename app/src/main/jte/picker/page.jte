@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
@param dev.rowkeep.app.web.connection.Picker picker
@template.connection.shell(page = page, connection = connection, tab = "Streams", head = @`<link rel="stylesheet" href="${Assets.url("picker.css")}"><script src="${Assets.url("picker.js")}" defer></script>`, content = @`
  @if(connection.status() == dev.rowkeep.engine.manage.status.Statuses.State.DETACHED)
    <div class="card">@template.parts.empty(icon = "edit", title = "There is no source any more", text = "Its tables are detached. A new connection can read the source again.")</div>
  @elseif(picker == null)
    <form class="card" hx-post="${Link.toConnection(connection.connection())}/streams/ask" hx-trigger="load" hx-swap="outerHTML">
      <div class="body">
        @template.parts.csrf(page)
        <div data-problem role="alert"></div>
        @template.parts.progress(label = "Asking the source what it offers now…")
      </div>
    </form>
  @else
    @template.picker.form(page = page, picker = picker)
  @endif
`)
