<%-- Opened over a page whose session has ended, so that nothing on it is lost. --%>
@param dev.rowkeep.app.web.Page page
@template.parts.dialog(id = "sign-in-again", title = "Sign in again", content = @`
  @template.parts.form(page = page, action = "/sign-in", content = @`
    <p>Your session has ended. What you typed is still on the page, and you can save it once you have signed in.</p>
    <input type="hidden" name="again" value="true">
    @template.parts.field(label = "Name or email", name = "name", id = "again-name", autocomplete = "username", required = true)
    @template.parts.field(label = "Password", name = "password", id = "again-password", type = "password", autocomplete = "current-password", required = true)
    @template.parts.confirm(label = "Sign in")
  `)
`)
