<%-- A button that posts only after a dialog has said what follows. --%>
@param dev.rowkeep.app.web.Page page
@param String id
@param String action
@param String label
@param String question
@param String consequence
@param String look = ""
<button type="button" class="button ${look}" data-open="${id}">${label}</button>
@template.parts.dialog(id = id, title = question, content = @`
  @template.parts.form(page = page, action = action, content = @`
    <p>${consequence}</p>
    @template.parts.confirm(label, true)
  `)
`)
