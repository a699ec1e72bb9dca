@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.connection.*
@param Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
@param java.util.List<RunLine> runs
@param java.util.Set<Long> logged
@template.parts.card(title = "Runs", flush = true, content = @`
  @if(runs.isEmpty())
    @template.parts.empty(icon = "clock", title = "No runs yet", text = "Each sync is listed here, with what it changed and how long it took.")
  @else
    <div class="charts columns">
      @template.connection.bars(bars = Bars.ofChanges(runs), legend = @`<span class="good">new</span><span class="info">updated</span><span class="warn">gone</span>`)
      @template.connection.bars(bars = Bars.ofDurations(runs), legend = @`<span class="bad">failed</span>`)
    </div>
    <table class="list stacks">
      <thead><tr><th scope="col">Started</th><th scope="col">Outcome</th><th scope="col">Result</th><th scope="col">Cause</th><th scope="col" class="number">Duration</th></tr></thead>
      <tbody>
        @for(RunLine line : runs)
          <tr>
            <td class="nowrap">@template.parts.time(page = page, at = line.run().startedAt())</td>
            <td>@template.parts.chip(tone = Tone.of(line.run()), text = Labels.outcome(line.run()))</td>
            <td>
              ${line.sentence()}
              @if(Link.hasTablePages(connection))@for(var result : line.withChanges())<a class="nowrap" href="${Link.toTable(connection.connection(), result.table())}/history/${line.run().run()}">${line.run().streams().size() == 1 ? "See the changes" : result.stream()}</a> @endfor@endif
              @if(page.admin() && logged.contains(line.run().run())) <button type="button" class="button small quiet" hx-get="${Link.toConnection(connection.connection())}/runs/${line.run().run()}/log" hx-target="#dialog">Log</button>@endif
            </td>
            <td class="muted">${Labels.words(dev.rowkeep.spi.Slugs.of(line.run().cause()))}</td>
            <td class="number nowrap muted">${Labels.seconds(line.seconds())}</td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
`)
