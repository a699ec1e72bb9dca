@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.sync.log.ChangeLogs
@import dev.rowkeep.engine.manage.status.Statuses.*
@import dev.rowkeep.engine.base.text.Words
@param Page page
@param ConnectionStatus connection
@param java.util.List<dev.rowkeep.app.web.connection.RunLine> runs
@param java.util.List<TablePlace> inputs
@param java.util.List<TablePlace> made
!{boolean isOwn = connection.status() == State.DETACHED;}
!{boolean runsFirst = connection.streams().size() > 8;}
!{var streams = Link.toConnection(connection.connection()) + "/streams";}
@template.connection.shell(page = page, connection = connection, tab = "Status", content = @`@template.parts.live(content = @`
  @if(isOwn)
    @template.parts.banner(tone = Tone.INFO, content = @`Its tables are your own now, so nothing is synced.`)
  @else
    <section class="card" aria-label="Source">
      <header>
        @template.source.address(connection.seenBy(page.admin()))
        @if(page.admin() && connection.status() != State.NEEDS_STREAMS)@template.sync.button(page = page, connection = connection, label = "Sync now", look = "primary")@endif
      </header>
      <dl class="body facts">
        <div><dt>Status</dt><dd>@template.sync.state(connection.verdict(), connection.timing().progress())</dd></div>
        <div><dt>Last sync</dt><dd>@template.parts.time(page = page, at = connection.lastSync())</dd></div>
        <div><dt>Rows</dt><dd>${Words.number(connection.rows())}</dd></div>
        <div class="apart"><dt>Next sync</dt><dd>@template.sync.next(page, connection.timing(), connection.kind())</dd></div>
        <div><dt>Schedule</dt><dd>@template.sync.scheduleButton(page, connection)</dd></div>
        @if(connection.logMegabytes() != null)<div><dt>Change log</dt><dd>${ChangeLogs.kept(connection.logMegabytes())}</dd></div>@endif
        @for(var found : connection.settled().entrySet())<div><dt>Found ${found.getKey()}</dt><dd>${found.getValue()}</dd></div>@endfor
      </dl>
      <footer>@template.sync.progress(page = page, connection = connection, idle = @`${runs.isEmpty() ? "Nothing has been synced yet." : runs.get(0).sentence()}`)</footer>
    </section>
  @endif
  @if(connection.problem() != null)
    @template.parts.banner(tone = Tone.of(connection.verdict()), content = @`
      <strong>${connection.problem().message()}</strong> ${connection.problem().fix()}
      <p>Tables keep their last good rows. @template.sync.retry(page, connection.timing())</p>
    `, actions = @`@template.parts.remedies(page, connection.problem().remedies(), connection.problem().subject())`)
  @endif
  @for(var found : dev.rowkeep.engine.connection.NewStreams.warning(connection.connection(), connection.newStreams()).stream().toList())@template.parts.warning(page, found)@endfor
  @template.sync.notices(page, connection)
  @template.combine.lineage(page, "Made from", inputs)
  @if(runsFirst)@template.connection.runs(page, connection, runs)@endif
  @template.parts.card(title = "Streams", flush = true, actions = @`@if(page.admin() && !isOwn)<a class="button small" href="${streams}">Edit streams</a>@endif`, content = @`
    @if(connection.streams().isEmpty())
      @template.parts.empty(icon = "database", title = "No streams are chosen", text = "Each stream that is chosen, such as a tab or a database table, becomes a table here.")
    @else
      <table class="list stacks">
        <thead><tr><th scope="col">Stream</th><th scope="col">Status</th><th scope="col">Mode</th><th scope="col">Cursor</th><th scope="col">Key</th><th scope="col" class="number">Rows</th></tr></thead>
        <tbody>
          @for(StreamStatus stream : connection.streams())
            !{var error = stream.on() && stream.last() != null && connection.streams().size() > 1 ? stream.last().error() : null;}
            !{var hold = Labels.hold(stream).orElse(null);}
            !{var reason = stream.last() == null || stream.last().error() != null ? "" : stream.verdict().reason();}
            <tr class="${error != null ? "bad continued" : reason.isEmpty() ? null : "warn continued"}">
              <th scope="row">@if(!Link.hasTablePages(connection))${stream.stream()} (${stream.table()} in Iceberg)@else<a href="${Link.toTable(connection.connection(), stream.table())}">${stream.stream()}</a>@endif</th>
              <td>@template.sync.state(verdict = stream.verdict())</td>
              <td title="${Labels.explain(stream.mode())}">${Labels.mode(stream.mode())}</td>
              <td data-label="Cursor">${stream.cursor() == null ? "–" : stream.cursor()}</td>
              <td data-label="Key">${stream.key().isEmpty() ? "–" : String.join(" + ", stream.key())}</td>
              <td class="number" data-label="Rows">${Words.number(stream.rows())}</td>
            </tr>
            @if(error != null)<tr class="bad"><td colspan="6"><div class="row"><span>${error.message()} ${error.fix()}</span>@template.parts.remedies(page, error.remedies(), error.subject())</div></td></tr>@endif
            @if(!reason.isEmpty())<tr class="warn"><td colspan="6"><div class="row"><span>${reason}</span>@if(hold != null)@template.parts.remedies(page, hold.remedies(), hold.subject())@endif</div></td></tr>@endif
          @endfor
        </tbody>
      </table>
    @endif
  `)
  @template.combine.lineage(page, "Tables made from this", made)
  @if(!runsFirst)@template.connection.runs(page, connection, runs)@endif
`)`)
