@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.connection.RunLine
@import dev.rowkeep.engine.base.text.Words
@param Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
@param RunLine line
@param boolean hasLog
!{var run = line.run();}
@template.connection.shell(page = page, connection = connection, tab = "Status", content = @`
  <section class="card" aria-label="Run">
    <header>
      <div class="row"><h2>Run ${run.run()}</h2>@template.parts.chip(tone = Tone.of(run), text = Labels.outcome(run))</div>
      @if(page.admin() && hasLog)<button type="button" class="button small" hx-get="${line.url()}/log" hx-target="#dialog">Log</button>@endif
    </header>
    <dl class="body facts">
      <div><dt>Started</dt><dd>@template.parts.time(page = page, at = run.startedAt())</dd></div>
      <div><dt>Cause</dt><dd>${line.cause()}</dd></div>
      <div><dt>Duration</dt><dd>${Labels.seconds(line.seconds())}</dd></div>
      <div><dt>Rows changed</dt><dd>${Words.number(line.changes())}</dd></div>
    </dl>
  </section>
  @for(var failure : line.failures())
    @template.parts.banner(tone = Tone.of(run), content = @`
      <strong>${failure.problem().message()}</strong> ${failure.problem().fix()}
      @if(run.streams().size() > 1)<p class="small">${Words.count(failure.streams().size(), "stream")}: ${String.join(", ", failure.streams())}</p>@endif
    `, actions = @`@template.parts.remedies(page, failure.problem().remedies(), failure.problem().subject())`)
  @endfor
  @if(!line.others().isEmpty())
    @template.parts.card(title = "Streams", flush = true, content = @`
      <table class="list stacks">
        <thead><tr><th scope="col">Stream</th><th scope="col">Outcome</th><th scope="col" class="widest">Result</th><th scope="col" class="number">Duration</th></tr></thead>
        <tbody>
          @for(var result : line.others())
            <tr>
              <th scope="row">${result.stream()}</th>
              <td>@template.parts.chip(tone = Tone.of(result), text = Labels.outcome(result))</td>
              <td>
                ${result.sentence()}
                @if(Link.hasTablePages(connection) && RunLine.hasChanges(result))<a class="nowrap" href="${line.toChanges(result)}">See the changes</a>@endif
                @for(var warning : result.warnings())<p class="help">${warning.message()}</p>@endfor
              </td>
              <td class="number nowrap muted">${Labels.seconds(result.seconds())}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    `)
  @endif
`)
