<%-- Searches as one types. It belongs inside the element with the id "rows". --%>
@param dev.rowkeep.app.web.Link link
@param String label = "Search rows"
<form class="search" role="search" action="${link.path()}">
  @for(var kept : link.with("q", null).with("page", null).parameters().entrySet())
    <input type="hidden" name="${kept.getKey()}" value="${kept.getValue()}">
  @endfor
  @template.parts.icon("search")
  <input id="search" type="search" name="q" value="${link.get("q")}" placeholder="${label}" aria-label="${label}" maxlength="500" autocomplete="off" hx-preserve hx-get="${link.path()}" hx-include="closest form" hx-trigger="input changed delay:200ms" hx-target="#rows" hx-select="#rows" hx-swap="outerHTML" hx-replace-url="true" hx-sync="this:queue last">
</form>
