@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.manage.Statuses.ConnectionStatus
@import dev.rowkeep.engine.text.Words
@param Page page
@param java.util.List<ConnectionStatus> connections
@template.layout(page = page, title = "Connections", content = @`
  @template.parts.heading(title = "Connections")
  <div class="card">
    @if(connections.isEmpty())
      @template.parts.empty(icon = "sheet", title = "Nothing is connected yet", text = "Rowkeep copies a sheet, a file, an API or a database into tables, and keeps them up to date.")
    @else
      <div class="scroll">
        <table class="list stacks">
          <thead><tr><th scope="col">Name</th><th scope="col">Status</th><th scope="col" class="number">Rows</th><th scope="col">Last sync</th></tr></thead>
          <tbody>
            @for(ConnectionStatus connection : connections)
              <tr>
                <th scope="row"><a href="${Link.toConnection(connection.connection())}">${connection.connection()}</a></th>
                <td>@template.parts.chip(tone = Tone.of(connection.status()), text = Labels.state(connection.status()))</td>
                <td class="number" data-label="Rows">${Words.number(connection.rows())}</td>
                <td data-label="Last sync">@template.parts.time(page = page, at = connection.lastSync())</td>
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
    @endif
  </div>
`)
