@import dev.rowkeep.app.web.*
@param Page page
@param String name
@param java.util.List<dev.rowkeep.connectors.external.ConfigField> fields
@param String schedule
@param java.util.Map<String, String> schedules
@template.layout(page = page, title = Labels.words(name), head = @`<link rel="stylesheet" href="${Assets.url("connector.css")}">`, content = @`
  <div class="stack middle">
    @template.parts.heading(title = Labels.words(name), crumbs = @`<a href="/">Connections</a><a href="/new">New connection</a>`)
    <div class="card"><div class="body">
      @template.parts.form(page = page, action = page.path(), content = @`
        @for(var field : fields)@template.connector.field(field)@endfor
        <div class="columns">
          @template.parts.field(label = "Name of the connection", name = "name", value = name, required = true)
          @template.parts.select(label = "Schedule", name = "schedule", options = schedules, value = schedule)
        </div>
        <div class="row"><button class="button primary">Choose streams</button><span class="help">These settings are stored encrypted.</span></div>
        <div class="busy-inside">@template.parts.progress(label = "Asking the connector what it offers…")</div>
      `)
    </div></div>
  </div>
`)
