<%-- The dialog that adds one kind of channel. --%>
@param dev.rowkeep.app.web.Page page
@param String kind
@param String title
@param gg.jte.Content fields
@template.parts.dialog(id = "add-" + kind, title = title, content = @`
  @template.parts.form(page = page, action = "/settings/alerts", content = @`
    <input type="hidden" name="kind" value="${kind}">
    @template.parts.field(label = "Name", name = "name", id = kind + "-name", required = true)
    ${fields}
    @template.parts.confirm("Add")
  `)
`)
