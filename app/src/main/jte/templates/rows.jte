@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.template.TemplatePlace
@import dev.rowkeep.engine.output.print.SheetLayout
@import dev.rowkeep.engine.output.render.*
@import dev.rowkeep.engine.base.text.Words
@import dev.rowkeep.spi.Slugs
@param Page page
@param TemplatePlace place
@param Link link
@param String mark
@param Renders.Standing standing
@param Renders.StatePage rows
!{var info = place.template();}
!{var url = place.url();}
!{boolean hasWall = dev.rowkeep.app.server.InertOutputs.isMedia(info.extension()) && (link.get("is").isEmpty() || link.get("is").equals("done"));}
!{boolean showsWall = hasWall && !link.get("show").equals("list");}
!{long failed = standing.count(RowState.FAILED);}
!{long expired = standing.count(RowState.EXPIRED);}
@template.templates.shell(page = page, table = place.table(), content = @`
  @template.parts.live(content = @`
    @for(var warning : info.warnings())@template.parts.banner(tone = Tone.WARN, content = @`${warning}`)@endfor
    @if(info.obstacle() != null)
      @template.parts.banner(tone = Tone.WARN, content = @`${info.obstacle().message()}`, actions = @`@if(page.admin())<a class="button small" href="${url}/edit">Remap</a>@endif`)
    @endif
    @template.parts.card(title = info.title(), content = @`@template.templates.batch(page, place, mark)@if(standing.inZip().outputs() > 0 && !standing.inZip().leftOut().isEmpty())<p class="small muted">${standing.inZip().omissions()}</p>@endif`, actions = @`
      <a class="button quiet" href="${place.api()}/zip">@template.parts.icon("download")Zip</a>
      @if(SheetLayout.takes(info.extension()))<button type="button" class="button quiet" data-open="labels">@template.parts.icon("download")PDF</button>@endif
      <a class="button quiet" href="${place.api()}/export?format=csv">@template.parts.icon("download")CSV</a>
      @if(page.admin())
        <a class="button" href="${url}/edit">Edit</a>
        @if(info.obstacle() == null)
          @if(standing.chosen() > 0)<button id="preview" class="button" hx-get="${url}/preview" hx-target="#dialog">Preview</button>@endif
          @if(standing.count(RowState.NOT_CHECKED) > 0)@template.parts.action(page = page, action = url + "/check", label = "Check")@endif
          @if(expired > 0)@template.parts.action(page = page, action = url + "/render?rows=expired", label = "Render " + Words.number(expired) + " expired")@endif
          @if(failed > 0)@template.parts.action(page = page, action = url + "/render?rows=failed", label = "Retry " + Words.number(failed) + " failed")@endif
          @if(standing.due() > 0)@template.parts.action(page = page, action = url + "/render", label = place.button(standing), look = "primary", icon = "play")@endif
        @endif
      @endif
    `)
    <div class="card" id="rows">
      <header>
        @template.parts.search(link)
        <div class="row">
          @template.parts.swap(link.with("is", null).with("page", null), "is-any", @`All ${Words.number(rows.grid().table().tally().live())}`, "chip plain", link.get("is").isEmpty())
          @for(RowState state : RowState.values())
            !{boolean isCurrent = link.get("is").equals(Slugs.of(state));}
            @if(isCurrent || standing.count(state) > 0)
              @template.parts.swap(link.with("is", Slugs.of(state)).with("page", null), "is-" + Slugs.of(state), @`${state.label()} ${Words.number(standing.count(state))}`, "chip plain", isCurrent)
            @endif
          @endfor
          @if(hasWall)@template.parts.swap(to = link.with("show", showsWall ? "list" : null), id = "show", look = "button small", content = @`${showsWall ? "List" : "Thumbnails"}`)@endif
        </div>
      </header>
      @if(showsWall && !rows.grid().rows().isEmpty())
        @template.templates.wall(place, link, rows)
      @else
        @template.parts.grid(grid = rows.grid(), link = link, leads = java.util.List.of(new Lead("State", row -> @`
          !{var shown = rows.rows().get(row.id());}
          <button id="open-${row.id()}" class="button small quiet" hx-get="${url}/rows/${row.id()}" hx-target="#dialog" data-opens-row>Open</button>
          @template.parts.chip(TemplatePlace.tone(shown.state()), shown.state().label())
          @if(!shown.reason().isEmpty())<span class="help why">${shown.reason()}</span>@endif
        `)))
      @endif
    </div>
  `)
  @template.templates.labels(place)
`)
