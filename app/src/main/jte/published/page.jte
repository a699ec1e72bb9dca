@import dev.rowkeep.app.publish.PublicLook
@import dev.rowkeep.app.web.Tone
@import dev.rowkeep.engine.base.text.Words
@param PublicLook shown
!{var page = shown.page();}
!{var wanted = page.wanted();}
!{var title = page.publication().title();}
!{var look = page.publication().look();}
!{var parts = shown.parts();}
!{boolean isPaged = page.pages() > 1 || wanted.page() > 1;}
@template.published.frame(title = title, embed = shown.embed(), accent = look.accent(), head = @`
  <meta name="description" content="${shown.summary()}">
  <meta property="og:type" content="website">
  <meta property="og:title" content="${title}">
  <meta property="og:description" content="${shown.summary()}">
  @if(!shown.picture().isEmpty())<meta property="og:image" content="${shown.picture()}">@endif
  <meta name="twitter:card" content="summary">
  <script src="${dev.rowkeep.app.publish.PublicRoutes.asset("public.js")}" defer></script>
`, content = @`
<header class="heading">
  <div class="brand-line">
    @if(!look.logo().isEmpty())<img src="${look.logo()}" alt="" referrerpolicy="no-referrer">@endif
    <div>
      <h1>${title}</h1>
      <p class="muted" id="count" role="status" data-live>${Words.count(page.total(), wanted.narrows() ? "matching row" : "row")} · updated <time datetime="${page.updatedAt().toString()}" title="${PublicLook.day(page.updatedAt())}">${page.age()}</time></p>
    </div>
  </div>
  @if(page.publication().download())
    <div class="row" id="download" data-live><a class="button" href="${shown.download(".csv")}" rel="nofollow">@template.parts.icon("download")Download CSV</a></div>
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
<div class="card" data-layout="${dev.rowkeep.spi.Slugs.of(look.layout())}">
@template.published.controls(shown)
<div id="results" data-live>
@template.published.narrowing(shown)
@if(isPaged)<div class="above">@template.published.pager(shown, "Pages, above the rows")</div>@endif
@if(page.rows().isEmpty())
  @template.parts.empty(icon = "search", title = page.total() > 0 ? "This page is past the last one" : wanted.narrows() ? "No rows match" : "No rows yet", text = page.total() > 0 ? "The table has " + Words.count(page.pages(), "page") + "." : wanted.narrows() ? "Try fewer words, or clear the filters." : "Rows appear here as soon as there are any.")
@else
@for(var column : page.columns())
@if(!column.description().isEmpty())<p class="notes small muted"><strong>${column.name()}:</strong> ${column.description()}</p>@endif
@endfor
<div class="scroll" tabindex="0" role="region" aria-label="Rows">
<table class="shown">
<thead><tr>
@for(var column : page.columns())
!{var order = shown.order(column);}
@if(column.output())<th scope="col">${column.name()}</th>@else
<th scope="col" class="${PublicLook.look(column.type())}" aria-sort="${order}"><a href="${shown.nextOrder(column)}" rel="nofollow">${column.name()}@if(order != null)@template.parts.icon(order)@endif</a>@if(!column.description().isEmpty())<small>${column.description()}</small>@endif@if(column.asOf() != null)<small class="warn toned">as of ${PublicLook.day(column.asOf())}</small>@endif</th>@endif
@endfor
</tr></thead>
<tbody>
@for(var row : page.rows())
<tr class="${PublicLook.tone(row.colour())}">@for(int i = 0; i < row.items().size(); i++)@template.published.cell(page.columns().get(i).name(), page.columns().get(i).type(), row.items().get(i), parts.at(i))@endfor</tr>
@endfor
</tbody>
</table>
</div>
@endif
@if(isPaged)<footer>@template.published.pager(shown, "Pages")</footer>@endif
</div>
</div>
`)
