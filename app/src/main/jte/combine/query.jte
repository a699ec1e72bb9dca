@import dev.rowkeep.app.web.*
@param Page page
@param String query
@param java.util.List<dev.rowkeep.engine.manage.combine.OfferedTable> tables
@param String name
@param java.util.List<String> likelyKey
@template.layout(page = page, title = "New query", head = @`@template.combine.assets()`, content = @`
  @template.parts.heading(title = "New query", crumbs = @`<a href="/">Connections</a><a href="/new">New connection</a>`)
  @template.combine.editor(page = page, query = query, tables = tables, name = name, likelyKey = likelyKey)
`)
