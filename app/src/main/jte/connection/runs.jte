@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.connection.*
@param Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
@param java.util.List<RunLine> runs
@template.parts.card(title = "Runs", flush = true, content = @`
  @if(runs.isEmpty())
    @template.parts.empty(icon = "clock", title = "No runs yet", text = "Each sync is listed here, with what it changed and how long it took.")
  @else
    <div class="charts columns">
      @template.connection.bars(bars = Bars.ofChanges(runs), legend = @`<span class="good">new</span><span class="info">updated</span><span class="warn">gone</span>`)
      @template.connection.bars(bars = Bars.ofDurations(runs), legend = @`<span class="bad">failed</span>`)
    </div>
    <table class="list stacks">
      <thead><tr><th scope="col">Run</th><th scope="col">Started</th><th scope="col">Outcome</th><th scope="col">Result</th><th scope="col">Cause</th><th scope="col" class="number">Duration</th></tr></thead>
      <tbody>
        @for(RunLine line : runs)
          <tr>
            <th scope="row" class="nowrap"><a href="${line.url()}">Run ${line.run().run()}</a></th>
            <td class="nowrap">@template.parts.time(page = page, at = line.run().startedAt())</td>
            <td>@template.parts.chip(tone = Tone.of(line.run()), text = Labels.outcome(line.run()))</td>
            <td>
              ${line.sentence()}
              @if(Link.hasTablePages(connection) && line.run().streams().size() == 1 && RunLine.hasChanges(line.run().streams().get(0)))<a class="nowrap" href="${line.toChanges(line.run().streams().get(0))}">See the changes</a>@endif
            </td>
            <td class="muted">${line.cause()}</td>
            <td class="number nowrap muted">${Labels.seconds(line.seconds())}</td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
`)
