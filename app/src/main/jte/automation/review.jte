@param dev.rowkeep.app.web.Page page
@param dev.rowkeep.engine.manage.configfile.Configuration.Applied plan
@param String yaml
@template.parts.dialog(id = "review", title = "Review changes", content = @`
  @if(plan.changes().isEmpty())
    <p>${plan.sentence()}</p>
    <div class="row end"><button type="button" class="button" data-close>Back</button></div>
  @else
    @template.parts.form(page = page, action = "/settings/configuration", content = @`
      <input type="hidden" name="yaml" value="${yaml}">
      <ul>@for(var change : plan.changes())<li>${change}</li>@endfor</ul>
      <p class="muted">${plan.sentence()}</p>
      @template.parts.confirm("Apply")
    `)
  @endif
`)
