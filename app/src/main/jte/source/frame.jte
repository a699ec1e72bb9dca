<%-- The frame of New connection. The form with the id "source" fills #preview. --%>
@import dev.rowkeep.app.web.*
@param Page page
@param String title
@param gg.jte.Content fields
@param boolean asksAtOnce = false
@param gg.jte.Content crumb = null
@param gg.jte.Content otherwise = null
@template.layout(page = page, title = title, head = @`<script src="${Assets.url("new-connection.js")}" defer></script>`, content = @`
  <div class="stack middle">
    @template.parts.heading(title = title, crumbs = @`<a href="/">Connections</a>${crumb}`)
    <form id="source" class="card" hx-post="/new/preview" hx-target="#preview" hx-trigger="submit${asksAtOnce ? ", load" : ""}" hx-sync="this:queue last" hx-indicator="#source, #looking">
      <div class="body stack">
        @template.parts.csrf(page)
        <div data-problem role="alert"></div>
        ${fields}
      </div>
    </form>
    <div id="looking" class="card busy"><div class="body">@template.parts.progress(label = "Looking at the source…")</div></div>
    <div id="preview" aria-live="polite">${otherwise}</div>
  </div>
`)
