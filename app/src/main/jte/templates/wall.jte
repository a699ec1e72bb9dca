<%-- A page of rows as thumbnails of their outputs. It goes where parts/grid.jte would. --%>
@import dev.rowkeep.app.server.InertOutputs
@import dev.rowkeep.app.web.template.TemplatePlace
@import dev.rowkeep.engine.output.render.*
@param TemplatePlace place
@param dev.rowkeep.app.web.Link link
@param Renders.StatePage rows
!{var grid = rows.grid();}
<ul class="wall" aria-label="Outputs">
  @for(var each : grid.rows())
    !{var row = rows.rows().get(each.id());}
    !{var output = row.render() == null ? null : InertOutputs.link(place.name(), row.render());}
    <li>
      <%-- Preserved, so that a running batch does not fetch them all again each second. --%>
      <div class="thumbnail">
        @if(InertOutputs.isVideo(row.extension()))<video id="thumbnail-${row.render()}" hx-preserve src="${output}#t=2" preload="metadata" muted aria-label="Output for ${row.key()}"></video>
        @elseif(InertOutputs.isMedia(row.extension()))<img id="thumbnail-${row.render()}" hx-preserve src="${output}" loading="lazy" alt="Output for ${row.key()}">
        @else<span class="help">${output == null ? "No output" : "A " + row.extension() + " file"}</span>@endif
      </div>
      <div class="row spread"><strong class="clip">${row.key()}</strong>@template.parts.chip(TemplatePlace.tone(row.state()), row.state().label())</div>
      @if(!row.reason().isEmpty())<p class="help as-written">${row.reason()}</p>@endif
      @if(output != null && row.state() != RowState.DONE)<p class="help">This is its earlier output.</p>@endif
      <div class="row">
        <button id="open-${row.row()}" class="button small" hx-get="${place.url()}/rows/${row.row()}" hx-target="#dialog">Open</button>
        @if(output != null)<a class="button small quiet" href="${output}" download>@template.parts.icon("download")Download</a>@endif
      </div>
    </li>
  @endfor
</ul>
<footer>@template.parts.pager(link = link, number = grid.page(), size = grid.pageSize(), total = grid.total())</footer>
