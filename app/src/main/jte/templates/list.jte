@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.template.TemplatePlace
@param Page page
@param TablePlace table
@param java.util.List<TemplatePlace> places
@param boolean exists
@param dev.rowkeep.engine.output.render.Renderers renderers
@template.templates.shell(page = page, table = table, content = @`
  <div class="card">
    @if(places.isEmpty())
      @template.parts.empty(icon = "play", title = "No templates yet", text = exists ? "A template makes a page, a video or a webhook call from each row, and makes it again only when the row changes." : "Templates can be added after the first sync.")
    @else
      <table class="list stacks">
        <thead><tr><th scope="col">Template</th><th scope="col">Makes</th><th scope="col">Last batch</th></tr></thead>
        <tbody>
          @for(var place : places)
            !{var batch = place.template().lastBatch();}
            <tr>
              <th scope="row"><a href="${place.url()}">${place.template().title()}</a>@if(place.template().obstacle() != null) @template.parts.chip(Tone.WARN, "Needs remapping")@endif</th>
              <td data-label="Makes">${renderers.get(place.template().kind()).title()}</td>
              <td data-label="Last batch">@if(batch == null)<span class="muted">None yet</span>@else${batch.sentence()} <span class="muted">@template.parts.time(page = page, at = batch.startedAt())</span>@endif</td>
            </tr>
          @endfor
        </tbody>
      </table>
    @endif
  </div>
  @if(page.admin() && exists)
    @template.parts.card(title = "Add a template", content = @`
      <div class="choices">
        @for(var renderer : renderers.offered())
          <a class="choice" href="${table.url()}/new-template/${renderer.kind()}" aria-label="${renderer.title()}"><span><strong>${renderer.title()}</strong><span class="help">${renderer.summary()}</span></span></a>
        @endfor
      </div>
    `)
  @endif
`)
