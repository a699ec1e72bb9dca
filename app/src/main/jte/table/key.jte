@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@param KeyForm key
@template.parts.dialog(id = "key", title = "Choose a key", wide = true, content = @`
  @template.parts.form(page = page, action = table.url() + "/key", content = @`
    @template.parts.version(FormVersion.of(table.stream().key(), table.stream().on()))
    @template.source.key(key = key)
    @template.parts.confirm(label = "Save and sync")
  `)
`)
