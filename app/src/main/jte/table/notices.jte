<%-- One list, with the most useful first and the rest folded. "stored" is null before the first sync. --%>
@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.manage.status.Verdict
@import dev.rowkeep.engine.sync.run.Outcome
@import gg.jte.Content
@param Page page
@param TablePlace table
@param dev.rowkeep.engine.manage.status.Freshness freshness
@param dev.rowkeep.engine.store.table.Table stored
@param dev.rowkeep.app.web.table.Notices notices
!{var stream = table.stream();}
!{var last = stream.last();}
!{var timing = table.connection().timing();}
!{boolean isStopped = timing.paused() != null || timing.restricted() != null;}
!{Content stopped = @`@template.sync.notices(page, table.connection())`;}
!{var all = new java.util.ArrayList<Content>();}
@if(!stream.on())
  !{all.add(@`@template.parts.banner(tone = Tone.INFO, content = @`This stream is off, so its table stays as it is.`,
    actions = @`@if(page.admin())<a class="button small" href="${Link.toConnection(table.connection().connection())}/streams">Edit streams</a>@endif`)`);}
@else
  <%-- A rename is the usual cause of the failure, hold or missing column that comes with it. --%>
  @for(var rename : notices.renames())!{all.add(@`@template.history.rename(page, table, rename, notices.pages())`);}@endfor
  @if(last != null && last.error() != null)
    !{all.add(@`@template.parts.banner(tone = Tone.of(last), content = @`
      <strong>${last.error().message()}</strong> ${last.error().fix()}
      @if(stored != null)These are the last good rows@if(freshness.lastGood() != null), read @template.parts.time(page = page, at = freshness.lastGood())@endif. @endif@template.sync.retry(page, timing)
    `, actions = @`@template.parts.remedies(page, last.error().remedies(), last.error().subject())`)`);}
  @elseif(last != null && last.outcome() == Outcome.HELD)
    !{all.add(@`@template.table.held(page, table, notices.waiting())`);}
  @elseif(stream.verdict().isBehind() && timing.paused() == null)
    !{all.add(@`@template.parts.banner(tone = Tone.WARN, content = @`<strong>This table is behind its source.</strong> ${stream.verdict().reason()}`)`);}
  @endif
  @if(isStopped && stream.verdict().isBehind())!{all.add(stopped);}@endif
  @if(stored != null && !stored.missed().isEmpty())!{all.add(@`@template.table.missed(page, table, stored.missed())`);}@endif
  @for(var problem : notices.blocked())
    !{all.add(@`@template.parts.banner(tone = Tone.WARN, content = @`${problem.message()} ${problem.fix()}`, actions = @`@template.parts.remedies(page, problem.remedies(), problem.subject())`)`);}
  @endfor
  @for(var warning : table.otherWarnings())!{all.add(@`@template.parts.warning(page, warning, Verdict.weighs(warning) ? Tone.WARN : Tone.INFO)`);}@endfor
  @if(isStopped && !stream.verdict().isBehind())!{all.add(stopped);}@endif
  @for(var warning : stream.warnings())
    @if(warning.code().equals("no-key"))
      !{all.add(@`@template.parts.banner(tone = Tone.WARN, content = @`${warning.message()}`, actions = @`@if(page.admin())@template.table.keyButton(page, table, "Choose a key")@endif`)`);}
    @endif
  @endfor
@endif
@if(!all.isEmpty())
  <section class="notices" aria-label="Notices">
    ${all.get(0)}
    @if(all.size() > 1)
      <details id="more-notices" data-stays-open>
        <summary class="button small">${all.size() - 1} more</summary>
        <div class="stack tight">@for(var notice : all.subList(1, all.size()))${notice}@endfor</div>
      </details>
    @endif
  </section>
@endif
