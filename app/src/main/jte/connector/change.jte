@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
@param java.util.List<dev.rowkeep.connectors.external.ConfigField> fields
@template.connection.shell(page = page, connection = connection, tab = "Settings", head = @`<link rel="stylesheet" href="${Assets.url("connector.css")}">`, content = @`
  <div class="stack measure">
    @template.parts.card(title = "Config", content = @`@template.parts.form(page = page, action = page.path(), content = @`
      @template.parts.version(FormVersion.of(fields))
      <p class="muted">Saving replaces the whole config. Secrets and JSON are never shown again, so fill them in anew.</p>
      @for(var field : fields)@template.connector.field(field)@endfor
      <div class="row"><button class="button primary">Save config</button></div>
    `)`)
  </div>
`)
