@param dev.rowkeep.app.web.Page page
@param String action
@param String what
@template.parts.dialog(id = "purge", title = "Purge " + what + "?", content = @`
  @template.parts.form(page = page, action = action, content = @`
    <p>This removes ${what} from the table and from its history, with the renders made from it. The messages of earlier runs are erased too, since they may quote it. It cannot be undone.</p>
    @template.parts.confirm(label = "Purge for good", danger = true)
  `)
`)
