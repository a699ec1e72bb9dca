@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@param String secret
@template.parts.dialog(id = "secret", title = "The webhook is added", content = @`
  <p>The receiver needs this secret to check each call's signature. It is not shown again.</p>
  <p><code class="as-written">${secret}</code></p>
  <div class="row end"><a class="button primary" href="${table.url()}/history">Done</a></div>
`)
