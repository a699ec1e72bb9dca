<%-- The frame of each page in Tabs.CONNECTION; tab is its label. --%>
@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
@param String tab
@param gg.jte.Content content
@param gg.jte.Content actions = null
@param gg.jte.Content head = null
@template.layout(page = page, title = connection.title() + " · " + tab, head = head, content = @`
  @template.parts.heading(
    title = connection.title(),
    crumbs = @`<a href="/">Connections</a>`,
    chips = @`@template.parts.chip(Tone.PLAIN, Labels.kind(connection.kind()), Icons.ofKind(connection.kind()))`,
    actions = actions)
  @template.parts.tabs(page, Tabs.CONNECTION, Link.toConnection(connection.connection()), tab)
  ${content}
`)
