@import dev.rowkeep.app.web.DatabaseForm
@param DatabaseForm form
<div class="columns">
  @template.parts.field(label = "Host", name = "host", value = form.host(), placeholder = "db.example.com", help = "Or paste a whole " + form.kind() + ":// address here.")
  @template.parts.field(label = "Port", name = "port", value = form.port(), placeholder = form.usualPort())
</div>
<div class="columns">
  @template.parts.field(label = "Database", name = "database", value = form.database())
  @template.parts.select(label = "TLS", name = "tls", options = DatabaseForm.tlsOptions(), value = form.tls())
</div>
