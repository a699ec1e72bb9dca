<%-- The frame of each page in Tabs.SETTINGS; tab is its label. --%>
@import dev.rowkeep.app.web.*
@param Page page
@param String tab
@param gg.jte.Content content
@template.layout(page = page, title = tab, content = @`
  @template.parts.heading(title = "Settings")
  @template.parts.tabs(page, Tabs.SETTINGS, "/settings", tab)
  ${content}
`)
