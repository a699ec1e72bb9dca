@import dev.rowkeep.app.publish.PublishedPage
@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.base.text.Words
@param Page page
@param TablePlace table
@param java.util.List<dev.rowkeep.engine.output.view.ViewReport> views
@param String base
@template.table.shell(page = page, table = table, tab = "Publish", head = @`<link rel="stylesheet" href="${Assets.url("views.css")}">`, content = @`
  @for(var view : views)
    !{var published = view.page();}
    !{var url = table.url() + "/views/" + view.name();}
    @template.parts.card(title = published == null ? view.name() : published.title(), actions = @`
      @template.parts.chip(tone = published == null ? Tone.PLAIN : Tone.GOOD, text = published == null ? "Private" : "Public", icon = published == null ? "lock" : "globe")
      <a class="button small" href="${url}">Edit</a>
      @if(published != null)
        @template.parts.action(page = page, action = url + "/unpublish", label = "Unpublish", look = "small")
      @else
        <button type="button" class="button small danger" data-open="remove-${view.name()}">Remove</button>
      @endif
    `, content = @`
      @for(var column : view.columns())
        @if(column.missing())@template.parts.banner(tone = Tone.WARN, content = @`The source no longer sends <strong>${column.column()}</strong>, so this view shows its old values.@if(published != null) The public page gives their date.@endif`)@endif
      @endfor
      @for(var warning : view.warnings())@template.parts.banner(tone = Tone.WARN, content = @`${warning}`)@endfor
      <dl class="pairs">
        @if(published != null)
          <dt>Link</dt>
          <dd class="row"><a class="address" id="link-${view.name()}" href="${base + published.path()}" target="_blank">${base + published.path()}</a><button type="button" class="button small" data-copy="link-${view.name()}">Copy link</button></dd>
        @endif
        <dt>Columns</dt><dd>${String.join(", ", view.labels())}</dd>
        @if(!view.leftOut().isEmpty())<dt>Left out</dt><dd>${String.join(", ", view.leftOut())}</dd>@endif
        <dt>Rows</dt><dd>${view.where().isEmpty() ? "All" : "Where " + view.rules()}${view.orphans() ? ", even if the source no longer has them" : ""}</dd>
        @if(published != null && published.live() != null)<dt>Refreshed</dt><dd>When visited, at most every ${published.live()}</dd>@endif
        <dt>In SQL</dt><dd><code>views.${view.name().matches("[a-z]\\w*") ? view.name() : "\"" + view.name() + "\""}</code></dd>
        @if(published != null)
          <dt>On another site</dt>
          <dd class="stack tight">
            <pre id="embed-${view.name()}">${PublishedPage.embedCode(published, base)}</pre>
            <div class="row"><button type="button" class="button small" data-copy="embed-${view.name()}">Copy code</button><span class="help">In WordPress, paste it into a Custom HTML block.</span></div>
          </dd>
        @endif
      </dl>
    `)
    @if(published == null)
      @template.parts.dialog(id = "remove-" + view.name(), title = "Remove this view?", content = @`
        @template.parts.form(page = page, action = url + "/remove", content = @`
          <p>Queries on <code>views.${view.name()}</code> will stop working. The table keeps all its rows.</p>
          @template.parts.confirm(label = "Remove view", danger = true)
        `)
      `)
    @endif
  @endfor
  @if(views.isEmpty())
    <div class="card">@template.parts.empty(icon = "globe", title = "Nothing here is public", text = "Choose columns and rows to share as a fast page that you can link to or embed, or keep them as a private view for SQL.", actions = @`<a class="button primary" href="${table.url()}/new-view">Choose what to share</a>`)</div>
  @else
    <div class="row"><a class="button" href="${table.url()}/new-view">@template.parts.icon("plus")New view or page</a></div>
  @endif
`)
