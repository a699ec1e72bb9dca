@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.history.HistoryPages
@import dev.rowkeep.engine.sync.Change
@param Page page
@param TablePlace table
@param dev.rowkeep.engine.history.Timelines.Timeline timeline
!{var events = timeline.events();}
!{boolean purgeable = page.admin() && !timeline.live();}
@template.table.shell(page = page, table = table, tab = "History", content = @`
  @template.parts.card(title = "Timeline of " + timeline.label(), flush = true,
    actions = @`@if(purgeable)<button type="button" class="button small danger" data-open="purge">Purge this row</button>@endif`,
    content = @`
    <table class="list stacks">
      <thead><tr><th scope="col">Run</th><th scope="col">When</th><th scope="col">Change</th><th scope="col">Cells</th></tr></thead>
      <tbody>
        @for(int i = events.size() - 1; i >= 0; i--)
          !{var event = events.get(i);}
          <tr>
            <th scope="row" class="nowrap">@if(event.run() == null)By hand@else<a href="${HistoryPages.toRun(table, event.run())}">Run ${event.run()}</a>@endif</th>
            <td class="nowrap">@template.parts.time(page = page, at = event.at())</td>
            <td>@template.parts.chip(tone = HistoryPages.tone(event.change()), text = Labels.words(dev.rowkeep.spi.Slugs.of(event.change())))</td>
            <td>
              @if(!event.cells().isEmpty())
                <dl class="pairs">
                  @for(var cell : event.cells())
                    <dt>${cell.column()}</dt>
                    <dd class="as-written">@if(i == 0 || event.change() == Change.NEW)${cell.after()}@else@template.parts.diff(cell.before(), cell.after())@endif</dd>
                  @endfor
                </dl>
              @endif
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  `)
  @if(!timeline.complete())<p class="help">Its earlier history is no longer kept.</p>@endif
  @if(purgeable)@template.history.purge(page, table.url() + "/rows/" + timeline.id() + "/purge", "this row")@endif
`)
