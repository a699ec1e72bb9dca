@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.history.HistoryPages
@param Page page
@param TablePlace table
@param Link link
@param dev.rowkeep.engine.history.RunChanges.Runs runs
@param java.util.List<dev.rowkeep.engine.history.Renames.Suggestion> renames
@param java.util.List<String> pages
@param dev.rowkeep.engine.sync.HistoryRules rules
@param dev.rowkeep.engine.schedule.alert.Channel webhook = null
@template.table.shell(page = page, table = table, tab = "History",
  actions = @`@if(page.admin() && table.stream().on())@template.parts.action(page = page, action = table.url() + "/preview", label = "Preview the next sync", icon = "search")@endif`,
  content = @`
  @for(var rename : renames)@template.history.rename(page, table, rename, pages)@endfor
  <div class="card" id="rows">
    <div class="scroll" tabindex="0" role="region" aria-label="Runs">
      <table class="list stacks">
        <thead><tr><th scope="col">Run</th><th scope="col">Started</th><th scope="col">Outcome</th><th scope="col">Result</th><th scope="col"><span class="unseen">Changes</span></th></tr></thead>
        <tbody>
          @for(var entry : runs.entries())
            <tr>
              <th scope="row" class="nowrap">Run ${entry.run()}</th>
              <td class="nowrap">@template.parts.time(page = page, at = entry.startedAt())</td>
              <td>@template.history.outcome(entry)</td>
              <td>${entry.result().sentence()}</td>
              <td class="number"><a class="button small" href="${HistoryPages.toRun(table, entry.run())}" aria-label="See run ${entry.run()}">See</a></td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
    <footer>@template.parts.pager(link = link, number = link.page(), size = HistoryPages.PER_PAGE, total = runs.total(), noun = "run")</footer>
  </div>
  <p class="help">Runs that failed or found nothing new are on the connection's page. In SQL, every kept version of every row is in <code>${table.stream().table().replaceFirst("^raw", "history")}</code>.</p>
  @if(page.admin())@template.history.settings(page, table, rules, webhook)@endif
`)
