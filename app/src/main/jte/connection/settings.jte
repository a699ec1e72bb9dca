@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
@param SourceForm source
@param java.util.List<dev.rowkeep.engine.manage.combine.OfferedTable> tables
!{boolean isQuery = connection.kind().equals("sql");}
!{var base = Link.toConnection(connection.connection());}
@template.connection.shell(page = page, connection = connection, tab = "Settings", head = @`@if(isQuery)@template.combine.assets()@endif`, content = @`
  @if(isQuery)@template.combine.editor(page, dev.rowkeep.app.web.combine.QueryPreview.queryIn(connection.source()), tables, connection.connection())@endif
  <div class="stack measure">
    @if(connection.status() != dev.rowkeep.engine.manage.status.Statuses.State.DETACHED)
      @if(!isQuery)@template.parts.card(title = "Source", content = @`@template.parts.form(page = page, action = base + "/source", content = @`
        @if(connection.kind().equals("connector"))<div class="row"><a class="button" href="${base}/config">Change the config</a></div>@endif
        @template.source.fields(source)
        <div class="row"><button class="button primary">Save source</button></div>
      `)`)@endif
      @template.parts.card(title = "Another schedule", content = @`@template.parts.form(page = page, action = base + "/schedule", content = @`
        @template.parts.field(label = "Interval or cron", name = "schedule", value = connection.schedule(), required = true, help = "The usual schedules are on the Status tab. Here you can give any interval, such as 90m, or cron with a time zone, such as 0 9 * * 1-5 Europe/Berlin.")
        <div class="row"><button class="button">Save schedule</button></div>
      `)`)
    @endif
    @template.parts.card(title = "Remove", content = @`
      <div class="row spread">
        <p class="muted grow">This stops the syncs and deletes what Rowkeep keeps for this connection. The source itself is not touched.</p>
        <button class="button danger" hx-get="${base}/remove" hx-target="#dialog">Remove connection</button>
      </div>
    `)
  </div>
`)
