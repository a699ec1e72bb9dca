@param dev.rowkeep.app.web.Page page
@param String next
@param boolean hasAdmin
@template.layout(page = page, title = "Sign in", narrow = true, content = @`
  <div class="card"><div class="body stack">
    <h1>Sign in</h1>
    @if(!hasAdmin)
      @template.parts.banner(tone = dev.rowkeep.app.web.Tone.INFO, content = @`There is no admin yet. To create one, open the link that <code>rowkeep serve</code> printed when it started.`)
    @endif
    @template.parts.form(page = page, action = "/sign-in", content = @`
      <input type="hidden" name="next" value="${next}">
      @template.parts.field(label = "Name or email", name = "name", autocomplete = "username", required = true)
      @template.parts.field(label = "Password", name = "password", type = "password", autocomplete = "current-password", required = true)
      <button class="button primary">Sign in</button>
    `)
    <p class="small muted">Lost your password? An admin can set a new one, and so can <code class="nowrap">rowkeep user password NAME</code> on the server.</p>
  </div></div>
`)
