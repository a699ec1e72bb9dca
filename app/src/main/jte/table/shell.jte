<%-- The frame of each page in Tabs.TABLE; tab is its label. --%>
@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@param String tab
@param gg.jte.Content content
@param gg.jte.Content actions = null
@param gg.jte.Content head = null
!{var connection = table.connection();}
@template.layout(page = page, title = table.title() + " · " + tab, head = head, content = @`
  <div class="titlebar">
    <div class="row">
      <nav class="crumbs" aria-label="Breadcrumb"><a href="/">Connections</a><a href="${Link.toConnection(connection.connection())}">${connection.title()}</a></nav>
      <h1>${table.title()}</h1>
      @if(table.stream().detached())@template.parts.chip(Tone.GOOD, "Your own table", "edit")
      @else<span class="chip plain" title="Its rows come from the source, so they cannot be edited here.">@template.parts.icon("lock")${Labels.kind(connection.kind())}</span>@endif
    </div>
    @template.parts.tabs(page, Tabs.TABLE, table.url(), tab)
  </div>
  @if(actions != null)<div class="row end">${actions}</div>@endif
  ${content}
`)
