<%-- The last batch. It also watches for whatever changes the page. --%>
@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.output.render.Batch
@param Page page
@param dev.rowkeep.app.web.template.TemplatePlace place
@param String mark
!{var batch = place.template().lastBatch();}
!{gg.jte.Content cancel = @`@if(page.admin())@template.parts.action(page = page, action = place.url() + "/cancel", label = "Cancel batch", look = "small")@endif`;}
<div hx-get="${Link.to(place.url() + "/progress").with("seen", mark).toString()}" hx-trigger="every ${batch != null && batch.isActive() ? 1 : 5}s" hx-swap="none">
  @if(batch == null)
    <p class="muted">Nothing has been rendered yet.</p>
  @elseif(batch.isActive())
    <div class="row"><div class="grow">@template.parts.progress(batch.sentence(), batch.rendered() + batch.failed(), batch.total())</div>@if(batch.state() == Batch.State.RUNNING)${cancel}@endif</div>
  @elseif(batch.problem() != null)
    @template.parts.banner(tone = Tone.WARN,
      content = @`<strong>${batch.problem().message()}</strong> ${batch.problem().fix()}<p>${batch.sentence()}</p>`,
      actions = @`@if(page.admin())@template.parts.action(page = page, action = place.url() + "/render", label = "Resume", look = "small")@endif${cancel}`)
  @elseif(batch.state() == Batch.State.WAITING)
    @template.parts.banner(tone = Tone.WARN, content = @`<strong>${batch.sentence()}</strong> That is over this template's cap for one sync. Render approves it.`, actions = cancel)
  @else
    <p>Last batch, @template.parts.time(page = page, at = batch.startedAt()): ${batch.sentence()}</p>
  @endif
</div>
