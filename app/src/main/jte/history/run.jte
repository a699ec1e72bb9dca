<%-- What one run changed. A preview and a held sync are shown alike. --%>
@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.history.HistoryPages
@import dev.rowkeep.engine.history.RunChanges
@import dev.rowkeep.engine.sync.run.Outcome
@param Page page
@param TablePlace table
@param Link link
@param RunChanges.Page changes
@param java.util.List<String> pages
!{var entry = changes.entry();}
!{var result = entry.result();}
!{var url = HistoryPages.toRun(table, entry.run());}
!{boolean planned = result.outcome() == Outcome.HELD || result.outcome() == Outcome.PREVIEWED;}
!{boolean undoable = page.admin() && entry.standing() == RunChanges.Standing.UNDOABLE && !table.stream().detached();}
@template.table.shell(page = page, table = table, tab = "History", content = @`
  <section class="card" aria-label="Run">
    <header>
      <div class="row"><h2>Run ${entry.run()}</h2>@template.history.outcome(entry)<span class="muted small">@template.parts.time(page = page, at = entry.startedAt())</span></div>
      <div class="row">
        @if(!planned && entry.standing() != RunChanges.Standing.NOT_KEPT)<a class="button" href="${HistoryPages.toExport(table, entry.run())}" download>@template.parts.icon("download")The table after this run</a>@endif
        @if(undoable)<button type="button" class="button" data-open="undo">Undo this run</button>@endif
      </div>
    </header>
    <div class="body stack tight">
      <p>${result.sentence()}@if(planned && result.toRender() == 0) No row would need rendering again.@endif</p>
      @for(var warning : result.warnings())<p class="small muted">${warning.message()}</p>@endfor
      @if(changes.note() != null)<p class="small muted">${changes.note()}</p>@endif
    </div>
    @if(page.admin() && entry.standing() == RunChanges.Standing.WAITING)
      <footer>
        <span class="help">Approving reads the source again, and asks anew if it has got worse.</span>
        <div class="row">
          @template.parts.askFirst(page = page, id = "allow", action = url + "/allow", label = "Always allow for this table", look = "quiet", question = "Turn the guard off?", consequence = "This sync is applied, and no later sync of this table is held, however many rows it removes or changes.")
          @template.parts.action(page = page, action = url + "/discard", label = "Discard")
          @template.parts.action(page = page, action = url + "/approve", label = "Approve", look = "primary")
        </div>
      </footer>
    @endif
  </section>
  @if(entry.standing() != RunChanges.Standing.NOT_KEPT)
    <div class="card" id="rows">@template.history.changes(table, link, changes, planned)</div>
  @endif
  @if(undoable)
    @template.parts.dialog(id = "undo", title = "Undo run " + entry.run() + "?", content = @`
      @template.parts.form(page = page, action = url + "/undo", content = @`
        <p>The table's rows and columns go back to how they were before this run, so all later runs and column edits are taken back too. Hidden columns stay hidden. The schedule is paused, or the next sync would bring the data back.</p>
        @if(!pages.isEmpty())<p><strong>This can change what visitors see on ${dev.rowkeep.engine.base.text.Words.and(pages)}.</strong></p>@endif
        <p>The undo is a run of its own, and can be undone in turn.</p>
        @template.parts.confirm(label = "Undo")
      `)
    `)
  @endif
`)
