@import dev.rowkeep.app.server.InertOutputs
@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.template.TemplatePlace
@import dev.rowkeep.engine.output.render.*
@param Page page
@param TemplatePlace place
@param RowRender row
@param java.util.List<Render> history
!{var info = place.template();}
!{var state = row.state();}
@template.parts.dialog(id = "row", title = info.name() + " for " + row.key(), wide = true, content = @`
  <p>@template.parts.chip(TemplatePlace.tone(state), state.label()) ${row.reason()}@if(row.render() != null && state != RowState.DONE) <span class="muted">This is its earlier output.</span>@endif</p>
  @if(row.render() != null)
    @template.templates.output(InertOutputs.link(info.name(), row.render()), row.extension(), "Output")
  @endif
  @if(row.address() != null)
    <p class="row">Public address <a id="address" href="${row.address()}" target="_blank" rel="noopener">${row.address()}</a><button type="button" class="button small" data-copy="address">Copy link</button></p>
  @endif
  @if(!history.isEmpty())
    <table class="list">
      <thead><tr><th scope="col">Render</th><th scope="col">When</th><th scope="col">Result</th></tr></thead>
      <tbody>
        @for(Render render : history)
          <tr>
            <th scope="row">${Labels.words(dev.rowkeep.spi.Slugs.of(render.state()))}</th>
            <td>@template.parts.time(page = page, at = render.endedAt() == null ? render.startedAt() : render.endedAt(), otherwise = "Not started")</td>
            <td>@if(render.state() == Render.State.DONE)<a href="${InertOutputs.link(info.name(), render.id())}" target="_blank" rel="noopener">Open the ${render.extension()} file</a>@else${render.reason()}@endif</td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  @if(page.admin() && state != RowState.ORPHANED)
    !{var rowUrl = place.url() + "/rows/" + row.row();}
    <div class="row">
      @if(state == RowState.LEFT_OUT)@template.parts.action(page = page, action = rowUrl + "/put-back", label = "Put it back")
      @elseif(info.cannotLeaveOut() == null)@template.parts.action(page = page, action = rowUrl + "/leave-out", label = "Leave it out")
      @else<span class="help grow">${info.cannotLeaveOut()}</span>@endif
      @if(info.obstacle() == null)
        <button class="button push" hx-get="${place.url()}/preview?row=${row.row()}" hx-target="#dialog">Preview</button>
        @if(state == RowState.NOT_CHECKED || state == RowState.READY)@template.parts.action(page = page, action = place.url() + "/render?row=" + row.row(), label = "Render this row")
        @elseif(state == RowState.DONE || state == RowState.FAILED || state == RowState.EXPIRED)@template.parts.action(page = page, action = place.url() + "/render?rows=all&row=" + row.row(), label = "Render it again")@endif
      @endif
    </div>
  @endif
`)
