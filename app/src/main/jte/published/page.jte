@import dev.rowkeep.app.publish.PublicLook
@import dev.rowkeep.app.web.Tone
@import dev.rowkeep.engine.base.text.Words
@param PublicLook shown
!{var page = shown.page();}
!{var wanted = page.wanted();}
!{var title = page.publication().title();}
@template.published.frame(title = title, embed = shown.embed(), content = @`
<header class="heading">
  <div>
    <h1>${title}</h1>
    <p class="muted">${Words.count(page.total(), wanted.narrows() ? "matching row" : "row")} · updated <time datetime="${page.updatedAt().toString()}" title="${PublicLook.day(page.updatedAt())}">${page.age()}</time></p>
  </div>
  @if(page.publication().download())
    <div class="row">
      <a class="button" href="${shown.download(".csv")}" rel="nofollow">@template.parts.icon("download")Download CSV</a>
      <a class="button quiet" href="${shown.download(".json")}" rel="nofollow" target="_blank">JSON</a>
    </div>
  @endif
</header>
@for(var column : page.columns())
  @if(column.asOf() != null)
    @template.parts.banner(tone = Tone.WARN, content = @`<strong>${column.name()}</strong> is no longer being updated. Its values are from <time datetime="${column.asOf().toString()}">${PublicLook.day(column.asOf())}</time>.`)
  @endif
@endfor
@if(page.rowsAsOf() != null)
  @template.parts.banner(tone = Tone.WARN, content = @`Which rows are listed here, or their order, rests on values from <time datetime="${page.rowsAsOf().toString()}">${PublicLook.day(page.rowsAsOf())}</time>.`)
@endif
<div class="card">
@template.published.controls(shown)
@if(page.rows().isEmpty())
  @template.parts.empty(icon = "search", title = page.total() > 0 ? "This page is past the last one" : wanted.narrows() ? "No rows match" : "No rows yet", text = page.total() > 0 ? "The table has " + Words.count(page.pages(), "page") + "." : wanted.narrows() ? "Try fewer letters, or clear the filters." : "Rows appear here as soon as there are any.")
@else
@for(var column : page.columns())
@if(!column.description().isEmpty())<p class="notes small muted"><strong>${column.name()}:</strong> ${column.description()}</p>@endif
@endfor
<div class="scroll" tabindex="0" role="region" aria-label="Rows">
<table class="shown">
<thead><tr>
@for(var column : page.columns())
!{var order = shown.order(column);}
<th scope="col" class="${PublicLook.look(column.type())}" aria-sort="${order}"><a href="${shown.nextOrder(column)}" rel="nofollow">${column.name()}@if(order != null)@template.parts.icon(order)@endif</a>@if(!column.description().isEmpty())<small>${column.description()}</small>@endif@if(column.asOf() != null)<small class="warn toned">as of ${PublicLook.day(column.asOf())}</small>@endif</th>
@endfor
</tr></thead>
<tbody>
@for(var row : page.rows())
<tr>@for(int i = 0; i < row.size(); i++)@template.published.cell(page.columns().get(i).name(), page.columns().get(i).type(), row.get(i))@endfor</tr>
@endfor
</tbody>
</table>
</div>
@endif
@if(page.pages() > 1 || wanted.page() > 1)
<footer>
  <nav class="pager" aria-label="Pages">
    <span>Page ${Words.number(wanted.page())} of ${Words.number(page.pages())}</span>
    <span class="row">
      @if(wanted.page() > 1)
        <a class="button quiet" href="${shown.toPage(1)}">First</a>
        <a class="button" rel="prev" href="${shown.toPage(Math.min(page.pages(), wanted.page() - 1))}">Previous</a>
      @endif
      @if(wanted.page() < page.pages())
        <a class="button" rel="next" href="${shown.toPage(wanted.page() + 1)}">Next</a>
        <a class="button quiet" href="${shown.toPage(page.pages())}">Last</a>
      @endif
    </span>
  </nav>
</footer>
@endif
</div>
`)
