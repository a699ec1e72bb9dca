@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
@param SourceForm source
@param java.util.List<dev.rowkeep.engine.manage.combine.OfferedTable> tables
!{boolean isQuery = connection.kind().equals("sql");}
!{var base = Link.toConnection(connection.connection());}
@template.connection.shell(page = page, connection = connection, tab = "Settings", head = @`@if(isQuery)@template.combine.assets()@endif`, content = @`
  @if(isQuery)@template.combine.editor(page, dev.rowkeep.app.web.combine.QueryPreview.queryIn(connection.source()), tables, connection.connection(), FormVersion.of(connection.source()))@endif
  <div class="stack measure">
    @if(connection.status() != dev.rowkeep.engine.manage.status.Statuses.State.DETACHED)
      @if(!isQuery)@template.parts.card(title = "Source", content = @`@template.parts.form(page = page, action = base + "/source", content = @`
        @if(connection.kind().equals("connector"))<div class="row"><a class="button" href="${base}/config">Change the config</a></div>@endif
        @template.source.fields(source)
        <div id="tested" role="status"></div>
        <div class="row">
          <button class="button primary">Save source</button>
          <button type="button" class="button" hx-post="${base}/source/test" hx-target="#tested" hx-sync="this:drop" data-clears="tested">Test</button>
        </div>
      `)`)@endif
    @endif
    @template.parts.card(title = "Rename", content = @`@template.parts.form(page = page, action = base + "/title", content = @`
      @template.parts.field(label = "Name", name = "title", value = connection.title(), help = "Commands, addresses and SQL go on using “" + connection.connection() + "”.")
      <div class="row"><button class="button">Rename</button></div>
    `)`)
    @template.parts.card(title = "Remove", content = @`
      <div class="row spread">
        <p class="muted grow">This stops the syncs and deletes what Rowkeep keeps for this connection. The source itself is not touched.</p>
        <button class="button danger" hx-get="${base}/remove" hx-target="#dialog">Remove connection</button>
      </div>
    `)
  </div>
`)
