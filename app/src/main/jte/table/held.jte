@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@param Long waiting
!{var held = table.stream().last();}
!{var hold = Labels.hold(table.stream()).orElse(null);}
@template.parts.banner(tone = Tone.WARN, content = @`
  <div class="stack tight">
    <p>
      <strong>The table is as it was.</strong>
      @if(hold != null)${hold.message()}@endif
    </p>
    @if(!held.changes().isEmpty())
      <details>
        <summary>The first cells that it would change</summary>
        <ul>@for(var change : held.changes())<li>${change.row()}, ${change.column()}: @template.parts.diff(change.before(), change.after())</li>@endfor</ul>
      </details>
    @endif
  </div>
`, actions = @`
  @if(waiting != null)
    !{var run = dev.rowkeep.app.web.history.HistoryPages.toRun(table, waiting);}
    <a class="button small primary" href="${run}">See what it would change</a>
    @if(page.admin())@template.parts.action(page = page, action = run + "/approve", label = "Apply it anyway", look = "small")@endif
  @endif
  @if(hold != null)@template.parts.remedies(page, hold.remedies().stream().filter(remedy -> !remedy.choices().isEmpty()).toList(), hold.subject())@endif
`)
