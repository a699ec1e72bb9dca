@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.app.web.template.TemplateForm form
@param java.util.Map<String, String> choices
@template.parts.select(label = "Template", name = SourceForm.field(form.renderer().settings().get(0)), options = choices, id = "service-template", help = choices.isEmpty() ? "This account has no templates yet." : null)
