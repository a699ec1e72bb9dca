@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.manage.status.Statuses.*
@import dev.rowkeep.engine.base.text.Words
@param Page page
@param dev.rowkeep.app.web.connection.ConnectionList list
@param java.util.Map<String, dev.rowkeep.engine.output.render.Batch> batches
!{var connections = list.shown();}
!{var isBusy = connections.stream().anyMatch(each -> each.timing().progress() != null);}
@template.layout(page = page, title = "Connections", content = @`
  @template.parts.heading(title = "Connections", actions = @`
    @if(page.admin() && !list.isBlank())<a class="button primary" href="/new">@template.parts.icon("plus")New connection</a>@endif
  `)
  <div class="card" id="rows" hx-get="${list.link().toString()}" hx-trigger="every ${isBusy && list.total() <= 100 ? 2 : 60}s" hx-select="#rows" hx-swap="outerHTML" hx-sync="this:drop">
    @if(list.isBlank())
      @template.parts.empty(
        icon = "sheet", title = "Nothing is connected yet",
        text = "Rowkeep copies a Google Sheet, a file, an API or a database into tables, and keeps them up to date. " + (page.admin() ? "A link is enough to start." : "An admin can add the first connection."),
        actions = @`@if(page.admin())<a class="button primary" href="/new">@template.parts.icon("plus")New connection</a>@endif`)
    @else
      <header>@template.parts.search(list.link(), "Search connections")</header>
      @if(connections.isEmpty())@template.parts.empty(icon = "search", title = "No connection matches", text = "The search looks at names, kinds and statuses.")@else
      <div class="scroll">
        <table class="list stacks">
          <thead><tr><th scope="col">Name</th><th scope="col">Status</th><th scope="col" class="number">Rows</th><th scope="col">Last sync</th><th scope="col">Next sync</th>@if(!batches.isEmpty())<th scope="col">Last batch</th>@endif</tr></thead>
          <tbody>
            @for(ConnectionStatus connection : connections)
              !{var reason = connection.verdict().reason();}
              !{var tone = reason.isEmpty() ? "" : Tone.of(connection.verdict()).css();}
              <tr class="${tone}${reason.isEmpty() ? "" : " continued"}">
                <th scope="row">
                  <div class="origin">
                    <span class="tile">@template.parts.icon(Icons.ofKind(connection.kind()))</span>
                    <div>
                      <a id="open-${Link.toConnection(connection.connection())}" href="${Link.toData(connection)}">${connection.title()}</a>
                      <span class="help clip">${Labels.kind(connection.kind())}@if(connection.streams().size() > 1) · ${Words.count(connection.streams().size(), "table")}@endif</span>
                    </div>
                  </div>
                </th>
                <td>@template.sync.state(connection.verdict(), connection.timing().progress())</td>
                <td class="number" data-label="Rows">${Words.number(connection.rows())}</td>
                <td class="nowrap" data-label="Last sync">@template.parts.time(page = page, at = connection.lastSync())</td>
                <td class="nowrap" data-label="Next sync">@if(connection.status() == State.DETACHED)<span class="muted">Never</span>@else@template.sync.next(page, connection.timing(), connection.kind())@endif</td>
                !{var batch = batches.get(connection.connection());}
                @if(!batches.isEmpty())<td data-label="Last batch">@if(batch == null)<span class="muted">None</span>@else<span>${batch.sentence()} <span class="help clip">${batch.template()}, @template.parts.time(page = page, at = batch.startedAt())</span></span>@endif</td>@endif
              </tr>
              @if(!reason.isEmpty())<tr class="${tone}"><td colspan="${batches.isEmpty() ? 5 : 6}" class="reason">${reason}</td></tr>@endif
            @endfor
          </tbody>
        </table>
      </div>
      @endif
      <footer>@template.parts.pager(list.link(), list.number(), dev.rowkeep.app.web.connection.ConnectionList.PAGE_SIZE, list.total(), "connection")</footer>
    @endif
  </div>
`)
