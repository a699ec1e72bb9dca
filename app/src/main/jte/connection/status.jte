@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.engine.manage.Statuses.ConnectionStatus connection
@template.connection.shell(page = page, connection = connection, tab = "Status", content = @`
  @template.parts.card(title = "Streams", flush = true, content = @`
    <table class="list stacks">
      <thead><tr><th scope="col">Stream</th><th scope="col">Mode</th></tr></thead>
      <tbody>
        @for(var stream : connection.streams())
          <tr>
            <th scope="row"><a href="${Link.toTable(connection.connection(), stream.table())}">${stream.stream()}</a></th>
            <td>${Labels.mode(stream.mode())}</td>
          </tr>
        @endfor
      </tbody>
    </table>
  `)
`)
