@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.history.HistoryPages
@import dev.rowkeep.engine.sync.plan.Change
@param Page page
@param TablePlace table
@param dev.rowkeep.engine.manage.status.RowStories.Story story
!{var timeline = story.timeline();}
!{var events = timeline.events();}
!{boolean purgeable = page.admin() && !timeline.live();}
@template.table.shell(page = page, table = table, tab = "History", content = @`
  @template.parts.card(title = "Timeline of " + timeline.label(), flush = true,
    actions = @`@if(purgeable)<button type="button" class="button small danger" data-open="purge">Purge this row</button>@endif`,
    content = @`
    <table class="list stacks">
      <thead><tr><th scope="col">Run</th><th scope="col">When</th><th scope="col">Change</th><th scope="col" class="widest">Cells</th></tr></thead>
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
                    <dd>@if(i == 0 || event.change() == Change.NEW)${cell.after()}@else@template.parts.diff(cell.before(), cell.after())@endif</dd>
                  @endfor
                </dl>
              @endif
            </td>
          </tr>
        @endfor
      </tbody>
    </table>
  `)
  @if(!story.renders().isEmpty())
    @template.parts.card(title = "Renders made from it", flush = true, content = @`
      <table class="list stacks">
        <thead><tr><th scope="col">Template</th><th scope="col">When</th><th scope="col">State</th><th scope="col" class="widest">Made from</th></tr></thead>
        <tbody>
          @for(var render : story.renders())
            <tr>
              <th scope="row">${render.template()}</th>
              <td class="nowrap">@template.parts.time(page = page, at = render.endedAt(), otherwise = "Not yet")</td>
              <td>${Labels.words(dev.rowkeep.spi.Slugs.of(render.state()))} ${render.reason()}</td>
              <td><dl class="pairs">@for(var value : render.values().entrySet())<dt>${value.getKey()}</dt><dd>${value.getValue()}</dd>@endfor</dl></td>
            </tr>
          @endfor
        </tbody>
      </table>
    `)
  @endif
  @if(!timeline.complete())<p class="help">Its earlier history is no longer kept.</p>@endif
  @if(purgeable)@template.history.purge(page, table.url() + "/rows/" + timeline.id() + "/purge", "this row")@endif
`)
