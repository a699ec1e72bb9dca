<%-- The part of a page that is fetched again after Html.markStale or Html.saved. --%>
@param gg.jte.Content content
<div hx-get="" hx-trigger="stale from:body" hx-target="#live" hx-select="#live" hx-swap="outerHTML" hx-sync="this:queue last">
  <div id="live" class="stack">${content}</div>
</div>
