@import dev.rowkeep.app.publish.ViewForm
@import dev.rowkeep.app.web.*
@import dev.rowkeep.spi.Slugs
@param Page page
@param TablePlace table
@param dev.rowkeep.engine.output.view.Views.Sample sample
@param ViewForm form
@param String base
@param Link link
!{var view = sample.view();}
!{boolean startsEmpty = form.isNew() && link.get("ticked").isEmpty();}
!{var published = view.pageSettings();}
!{boolean isUp = view.page() != null;}
@template.table.shell(page = page, table = table, tab = "Publish", head = @`
  <link rel="stylesheet" href="${Assets.url("public.css")}">
  <link rel="stylesheet" href="${Assets.url("views.css")}">
  <script src="${Assets.url("views.js")}" defer></script>
`, content = @`
  @template.parts.form(page = page, action = page.path(), content = @`
    @if(!form.isNew())@template.parts.version(ViewForm.version(view))@endif
    @if(!link.get("q").isBlank())@template.parts.banner(tone = Tone.WARN, content = @`A view has rules, but no search. To keep only the rows with “${link.get("q")}”, add a rule under Rows.`)@endif
    <div class="stack" id="choices">
      @template.parts.card(title = "Columns", flush = true, actions = @`<span class="small muted">A column that arrives later stays out until you tick it.</span>`, content = @`
        <table class="view-columns">
          <thead><tr><th scope="col">Show</th><th scope="col">Label</th><th scope="col">Description</th><th scope="col">Type</th><th scope="col">Offer its values</th><th scope="col">Order</th></tr></thead>
          <tbody>
            @for(var line : form.lines())
              !{var listed = line.listed();}
              !{var name = line.column().name();}
              !{int number = line.column().number();}
              <tr>
                <th scope="row"><label class="check"><input type="checkbox" name="column" value="${number}" checked="${listed != null && !startsEmpty}">${name}@if(line.column().isMissing()) <span class="chip warn">not sent</span>@endif</label></th>
                <td><input name="label-${number}" value="${listed == null ? name : listed.label()}" aria-label="Label of ${name}" autocomplete="off"></td>
                <td><input name="description-${number}" value="${listed == null ? null : listed.description()}" aria-label="Description of ${name}" autocomplete="off"></td>
                <td><select name="type-${number}" aria-label="Type of ${name}">@template.parts.options(options = ViewForm.typeChoices(line), value = listed == null ? "" : Slugs.of(listed.type()))</select><input class="as-button" name="button-${number}" value="${listed == null ? null : listed.button()}" placeholder="Button, such as Buy" aria-label="Button of ${name}" autocomplete="off"></td>
                <td><label class="check"><input type="checkbox" name="facet-${number}" checked="${form.isFacet(line)}" aria-label="Offer the values of ${name}">@if(form.likelyFacets().contains(line.column()))<span class="chip good">suggested</span>@endif</label></td>
                <td class="moves">
                  <button type="button" class="button quiet square small" data-move="up" aria-label="Move ${name} up">@template.parts.icon("ascending")</button>
                  <button type="button" class="button quiet square small" data-move="down" aria-label="Move ${name} down">@template.parts.icon("descending")</button>
                </td>
              </tr>
            @endfor
          </tbody>
        </table>
      `)
      @if(!form.publicTemplates().isEmpty())
        @template.parts.card(title = "Outputs", actions = @`<span class="small muted">Pictures are shown, and anything else is a button.</span>`, content = @`
          @for(var name : form.publicTemplates())
            !{var label = form.outputLabel(name);}
            <div class="pair">
              <label class="check"><input type="checkbox" name="output" value="${name}" checked="${label != null}">Show the outputs of ${name}</label>
              <input name="output-${name}" value="${label == null ? name : label}" aria-label="Label of the outputs of ${name}" autocomplete="off">
            </div>
          @endfor
        `)
      @endif
      @template.parts.card(title = "Rows", content = @`
        <div class="pair">
          @template.parts.rules(form.table(), view.where(), view.match(), "Rules may use columns that are not shown.")
          <div class="stack tight">
            @template.parts.select(label = "Order", name = "sort", options = form.sortChoices(), value = view.sort() == null ? "" : view.sort())
            <label class="check"><input type="checkbox" name="orphans" checked="${view.orphans()}">Include rows that the source no longer has</label>
          </div>
        </div>
      `)
      @template.parts.card(title = "Highlights", content = @`
        <div class="stack tight" id="highlights">@for(var text : view.highlights())@template.views.highlight(form.table(), dev.rowkeep.engine.output.view.Highlight.parse(form.table(), text))@endfor</div>
        <div class="row"><button type="button" class="button" data-add-rule="highlight">@template.parts.icon("plus")Add a highlight</button><span class="help">A badge goes on the cell. Without one, the whole row gets the colour.</span></div>
        <template id="new-highlight">@template.views.highlight(form.table(), null)</template>
      `)
    </div>
    <section class="card" id="preview" aria-label="Preview" hx-post="${page.path()}/preview" hx-trigger="input from:#choices delay:250ms" hx-sync="this:replace">@if(startsEmpty)@template.views.unfinished(ViewForm.NOTHING_TICKED)@else@template.views.preview(sample)@endif</section>
    @template.parts.card(title = "Public page", content = @`
      <div class="pair">
        @template.parts.field(label = "Title", name = "title", value = published == null ? Labels.words(form.isNew() ? table.title() : view.name()) : published.title())
        @template.parts.field(label = form.isNew() ? "Name" : "Address", name = "slug", value = published != null ? published.stem() : form.isNew() ? table.title().toLowerCase(java.util.Locale.ROOT).replaceAll("[^a-z0-9]+", "-") : view.name(), required = true, help = "Small letters, digits and hyphens. It follows " + base + "/p/" + (form.isNew() ? ", and names the view in SQL." : ""))
        <div class="columns look">
          @template.parts.select(label = "Layout", name = "layout", options = ViewForm.choices(dev.rowkeep.engine.output.view.PageLook.Layout.class), value = Slugs.of(form.look().layout()))
          @template.parts.field(label = "Page size", name = "page-size", type = "number", value = "" + form.look().pageSize(), required = true)
          @template.parts.field(label = "Accent", name = "accent", type = "color", value = form.look().accent().isEmpty() ? ViewForm.USUAL_ACCENT : form.look().accent())
        </div>
        @template.parts.field(label = "Logo", name = "logo", type = "url", value = form.look().logo(), placeholder = "https://example.com/logo.png")
        @template.parts.select(label = "Refresh the rows", name = "live", options = ViewForm.liveChoices(published == null ? null : published.live()), value = published == null || published.live() == null ? "off" : published.live(), help = "Visitors never wait for the source: they get the last good rows.")
        <div>
          <label class="check"><input type="checkbox" name="download" checked="${published == null || published.download()}">Let visitors download all rows</label>
          <label class="check"><input type="checkbox" name="unguessable" checked="${published != null && published.isUnguessable()}">Make the address unguessable</label>
        </div>
      </div>
    `)
    <div class="row end">
      <%-- Enter in a field presses a form's first button, which must not be the one that publishes. --%>
      <button disabled hidden></button>
      <a class="button quiet" href="${table.url()}/views">Cancel</a>
      @if(!isUp)<button class="button" name="action" value="save">Save without publishing</button>@endif
      <button class="button primary" name="action" value="publish">${isUp ? "Update the public page" : "Publish"}</button>
    </div>
  `)
`)
