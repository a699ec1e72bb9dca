<%-- What stands between this table and its origin; "stored" is null before the first sync. --%>
@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.sync.run.Outcome
@param Page page
@param TablePlace table
@param dev.rowkeep.engine.manage.status.Freshness freshness
@param dev.rowkeep.engine.store.table.Table stored
@param Long waiting
!{var last = table.stream().last();}
@if(!table.stream().on())
  @template.parts.banner(tone = Tone.INFO, content = @`This stream is off, so its table stays as it is.`,
    actions = @`@if(page.admin())<a class="button small" href="${Link.toConnection(table.connection().connection())}/streams">Edit streams</a>@endif`)
@else
  @if(last != null && last.error() != null)
    @template.parts.banner(tone = Tone.of(last), content = @`
      <strong>${last.error().message()}</strong> ${last.error().fix()}
      <p>@if(stored != null)These are the last good rows@if(freshness.lastGood() != null), read @template.parts.time(page = page, at = freshness.lastGood())@endif. @endif@template.sync.retry(page, table.connection().timing())</p>
    `, actions = @`@template.parts.remedies(page, last.error().remedies(), last.error().subject())`)
  @elseif(last != null && last.outcome() == Outcome.HELD)
    @template.table.held(page, table, waiting)
  @endif
  @template.sync.notices(page, table.connection())
  @if(stored != null && !stored.missed().isEmpty())
    !{var missed = stored.missed();}
    !{var column = missed.get(0);}
    @template.parts.banner(tone = Tone.WARN,
      content = @`
        @if(missed.size() == 1)
          <strong>The source no longer sends the column “${column.name()}”.</strong> It went missing @template.parts.time(page = page, at = column.absence().since()), and keeps its old values until it is back.
        @else
          <strong>The source no longer sends ${missed.size()} columns.</strong> They keep their old values until they are back.
        @endif
      `,
      actions = @`
        @if(page.admin())
          @if(missed.size() == 1)@template.parts.action(page = page, action = table.url() + "/columns/" + column.number() + "/dismiss", label = "Dismiss", look = "small")@endif
          <button type="button" class="button small" hx-get="${table.url()}/missing" hx-target="#dialog">${missed.size() == 1 ? "Delete the column" : "See the columns"}</button>
        @endif
      `)
  @endif
  @if(last != null)
    @for(var warning : last.warnings())
      @if(warning.code().equals("template-blocked"))
        @template.parts.warning(page, warning)
      @endif
    @endfor
  @endif
  !{var others = table.otherWarnings();}
  @for(var warning : table.stream().warnings())
    @if(warning.code().equals("no-key"))
      @template.parts.banner(tone = Tone.WARN, content = @`${warning.message()}`, actions = @`@if(page.admin())@template.table.keyButton(page, table, "Choose a key")@endif`)
    @endif
  @endfor
  @if(others.size() > 2)
    @template.parts.banner(tone = Tone.INFO, content = @`
      <details><summary>${others.size()} notes on how the source was read</summary><ul>@for(var warning : others)<li>${warning.message()} <span class="row">@template.parts.remedies(page, warning.remedies(), warning.subject())</span></li>@endfor</ul></details>
    `)
  @else
    @for(var warning : others)@template.parts.warning(page, warning, Tone.INFO)@endfor
  @endif
@endif
