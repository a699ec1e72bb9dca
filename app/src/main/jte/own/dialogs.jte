@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@param SourceForm reading
@template.parts.dialog(id = "add-column", title = "Add a column", content = @`
  @template.parts.form(page = page, action = table.url() + "/columns", content = @`
    @template.parts.field(label = "Name", name = "name", id = "new-column", required = true, help = "It takes its type from what you put in it.")
    @template.parts.confirm(label = "Add column")
  `)
`)
@template.parts.dialog(id = "import", title = "Import rows", wide = true, content = @`
  @template.parts.form(page = page, action = table.url() + "/import", files = true, content = @`
    @template.parts.field(label = "File", name = "file", type = "file", required = true, help = "CSV, Excel, OpenDocument, JSON or XML, zipped or not. Its rows are added at the end, and headers that the table lacks become new columns.")
    @template.source.settings(source = reading)
    @template.parts.confirm(label = "Import rows")
  `)
`)
