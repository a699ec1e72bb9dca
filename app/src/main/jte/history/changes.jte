@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.history.HistoryPages
@import dev.rowkeep.engine.sync.plan.Change
@import dev.rowkeep.engine.base.text.Words
@import dev.rowkeep.spi.Slugs
@param TablePlace table
@param Link link
@param dev.rowkeep.engine.history.RunChanges.Page changes
@param boolean planned
!{var columns = HistoryPages.changedFirst(changes);}
!{var first = link.with("page", null);}
<header>
  <div class="row">
    @template.parts.swap(first.with("change", null), "change-all", @`All`, "chip plain", link.get("change").isEmpty())
    @for(Change change : Change.SHOWN)
      @if(changes.entry().result().count(change) > 0)
        @template.parts.swap(first.with("change", Slugs.of(change)), "change-" + Slugs.of(change), @`${Labels.words(Slugs.of(change))} ${Words.number(changes.entry().result().count(change))}`, "chip plain", link.get("change").equals(Slugs.of(change)))
      @endif
    @endfor
  </div>
  <select id="column" class="small" name="column" aria-label="Changes in" hx-get="${first.with("column", null).toString()}" hx-target="#rows" hx-select="#rows" hx-swap="outerHTML" hx-push-url="true">
    <option value="">Any column</option>
    @for(String column : changes.columns())<option value="${column}" selected="${column.equals(link.get("column"))}">${column}</option>@endfor
  </select>
</header>
@if(changes.total() == 0)
  @template.parts.empty(icon = "check", title = "No rows to show", text = link.parameters().isEmpty() ? "No row's cells or state differ." : "None of this run's changes fit the filter.")
@else
  <div class="scroll" tabindex="0" role="region" aria-label="Changed rows">
    <table class="grid changes">
      <thead><tr><th scope="col" class="lead">Change</th><th scope="col">Row</th>@for(String column : columns)<th scope="col">${column}</th>@endfor</tr></thead>
      <tbody>
        @for(var row : changes.rows())
          <tr>
            <td class="lead">@template.parts.chip(tone = HistoryPages.tone(row.change()), text = Labels.words(Slugs.of(row.change())))</td>
            <th scope="row">@if(planned && row.change() == Change.NEW)${row.label()}@else<a href="${HistoryPages.toRow(table, row.id())}">${Words.shorten(row.label(), 200)}</a>@endif</th>
            @for(String column : columns)
              @if(row.changed().contains(column))
                <td class="differs">@template.parts.diff(HistoryPages.cell(row.before(), column), HistoryPages.cell(row.after(), column))</td>
              @else
                <td>${HistoryPages.cell(row.after() == null ? row.before() : row.after(), column)}</td>
              @endif
            @endfor
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
  <footer>@template.parts.pager(link = link, number = link.page(), size = HistoryPages.PER_PAGE, total = changes.total())</footer>
@endif
