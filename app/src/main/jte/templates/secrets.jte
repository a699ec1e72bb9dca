@import dev.rowkeep.app.web.*
@param Page page
@param java.util.Map<String, String> secrets
@param String next
@template.parts.dialog(id = "secrets", title = "Copy this now", content = @`
  @for(var secret : secrets.entrySet())
    <p>The receiver needs this ${secret.getKey()}, which is not shown again.</p>
    <div class="row"><code class="address" id="made-${secret.getKey()}">${secret.getValue()}</code><button type="button" class="button small" data-copy="made-${secret.getKey()}">Copy</button></div>
  @endfor
  <div class="row end"><a class="button primary" href="${next}">Continue</a></div>
`)
