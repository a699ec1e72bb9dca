@param dev.rowkeep.app.web.Page page
@template.settings.shell(page = page, tab = "Account", content = @`
  <div class="measure">
    @template.parts.card(title = "Change your password", content = @`
      @template.parts.form(page = page, action = "/account/password", content = @`
        <input type="text" hidden autocomplete="username" value="${page.user()}">
        @template.parts.field(label = "Current password", name = "current", type = "password", autocomplete = "current-password", required = true)
        @template.account.newPassword("New password")
        <div class="row"><button class="button primary">Change password</button></div>
      `)
    `)
  </div>
`)
