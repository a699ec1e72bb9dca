@param dev.rowkeep.app.web.Page page
@param String code
@template.layout(page = page, title = "Welcome", narrow = true, content = @`
  <div class="card"><div class="body stack">
    <h1>Welcome to Rowkeep</h1>
    <p class="muted">Create the first admin. You can add other people later.</p>
    @template.parts.form(page = page, action = "/setup", content = @`
      <input type="hidden" name="code" value="${code}">
      @template.parts.field(label = "Name or email", name = "name", autocomplete = "username", required = true)
      @template.account.newPassword()
      @template.account.goal()
      <button class="button primary">Create admin</button>
    `)
  </div></div>
`)
