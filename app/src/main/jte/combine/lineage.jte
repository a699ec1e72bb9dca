<%-- The tables on one side of a connection, each with its trouble if it has any. --%>
@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.base.text.Words
@param Page page
@param String title
@param java.util.List<TablePlace> tables
@if(!tables.isEmpty())
  @template.parts.card(title = title, flush = true, content = @`
    <table class="list stacks">
      <thead><tr><th scope="col">Table</th><th scope="col">Status</th><th scope="col">Last sync</th><th scope="col" class="number">Rows</th></tr></thead>
      <tbody>
        @for(TablePlace table : tables)
          !{var trouble = table.stream().verdict().reason();}
          !{var tone = trouble.isEmpty() ? "" : Tone.WARN.css();}
          <tr class="${trouble.isEmpty() ? null : tone + " continued"}">
            <th scope="row"><a href="${table.url()}">${table.fullTitle()}</a></th>
            <td>@template.sync.state(verdict = table.stream().verdict())</td>
            <td data-label="Last sync">@template.parts.time(page = page, at = table.connection().lastSync())</td>
            <td class="number" data-label="Rows">${Words.number(table.stream().rows())}</td>
          </tr>
          @if(!trouble.isEmpty())<tr class="${tone}"><td colspan="4">${trouble}</td></tr>@endif
        @endfor
      </tbody>
    </table>
  `)
@endif
