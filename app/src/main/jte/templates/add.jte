@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@param dev.rowkeep.app.web.template.TemplateForm form
@param dev.rowkeep.engine.store.table.Table stored
@template.templates.shell(page = page, table = table, content = @`
  <div class="${form.isDesign() ? null : "measure"}">
    @template.parts.card(title = "New template: " + form.renderer().title(), content = @`
      @template.parts.form(page = page, action = page.path(), content = @`
        <p class="muted">${form.renderer().summary()}</p>
        @template.parts.field(label = "Name", name = "name", required = true)
        @if(form.isDesign())@template.templates.designer(table = table, form = form)@else@template.templates.settings(page, form, stored)@endif
        <div class="row end"><a class="button quiet" href="${table.url()}/templates">Cancel</a><button class="button primary">Add template</button></div>
      `)
    `)
  </div>
`)
