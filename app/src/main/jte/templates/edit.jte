@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.template.*
@import dev.rowkeep.engine.base.text.Words
@param Page page
@param TemplatePlace place
@param TemplateForm form
@param dev.rowkeep.engine.store.table.Table stored
@param long outputs
!{var info = place.template();}
!{var policy = info.policy();}
@template.templates.shell(page = page, table = place.table(), content = @`
  @if(info.obstacle() != null)@template.parts.banner(tone = Tone.WARN, content = @`${info.obstacle().message()}`)@endif
  @template.parts.form(page = page, action = page.path(), content = @`
    @template.parts.version(form.version(info))
    @template.parts.card(title = "Variables of " + info.title(), flush = true, actions = @`<span class="small muted">A row is invalid while a required cell is empty.</span>`, content = @`
      <table class="mapping">
        <thead><tr><th scope="col">Variable</th><th scope="col">Filled from</th><th scope="col">Constant</th><th scope="col">Required</th></tr></thead>
        <tbody>
          @for(int line = 0; line < info.variables().size(); line++)@template.templates.variable(stored, line, info.variables().get(line))@endfor
          @if(form.takesAnyVariables())@template.templates.variable(stored, info.variables().size(), null)@endif
        </tbody>
      </table>
    `)
    <div id="choices">@template.parts.card(title = "Rows", content = @`@template.parts.rules(stored, info.where(), info.match(), "With no rules, every row is rendered.")`)</div>
    !{gg.jte.Content settings = @`
      @template.parts.card(title = form.renderer().title(), content = @`
        @if(form.fields().isEmpty())<p class="muted">Only the operator can change its settings, with the command line.</p>@endif
        @if(form.isDesign())@template.templates.designer(place.table(), form, info.name())@else@template.templates.settings(page, form, stored)@endif
        @if(info.follows() != null)<p class="help">The text follows a file on the server until you change it here.</p>@endif
      `)
    `;}
    @if(form.isDesign())${settings}@endif
    <div class="pair">
      @if(!form.isDesign())${settings}@endif
      @template.parts.card(title = "Batches", content = @`
        @template.parts.field(label = "Name", name = "title", value = info.title(), help = "Commands and addresses call it " + info.name() + ".")
        <label class="check"><input type="checkbox" name="auto" checked="${policy.auto()}">Render after each sync</label>
        @template.parts.field(label = "Cap for each sync", name = "cap", type = "number", value = "" + policy.cap(), help = "More renders than this wait for your approval.")
        @template.parts.field(label = "Renders at once", name = "concurrency", type = "number", value = "" + policy.concurrency())
        @template.parts.field(label = "Renders a minute", name = "per-minute", type = "number", value = policy.perMinute() == 0 ? "" : "" + policy.perMinute(), placeholder = "No limit")
        @template.parts.field(label = "Keep outputs for", name = "keep", value = policy.keep(), help = "Such as 30d. Outputs that are older are deleted, and not made again unless you ask.")
        <label class="check"><input type="checkbox" name="public-outputs" checked="${info.publicOutputs()}">Make the outputs public</label>
        <p class="help">Each row gets an unguessable address at which anyone can have its current output. A changed row's gives nothing until it is rendered again.</p>
      `)
    </div>
    <div class="row">
      <button type="button" class="button danger" data-open="remove">Remove template</button>
      <a class="button quiet push" href="${place.url()}">Cancel</a>
      <button class="button primary">Save</button>
    </div>
  `)
  @template.parts.dialog(id = "remove", title = "Remove " + info.title() + "?", content = @`
    @template.parts.form(page = page, action = place.url() + "/remove", content = @`
      <p>This deletes the template, the record of its renders and ${Words.count(outputs, "output")}. It cannot be undone.</p>
      @template.parts.confirm("Remove", true)
    `)
  `)
`)
