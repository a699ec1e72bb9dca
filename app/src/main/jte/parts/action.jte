<%-- A lone button that posts. Answer with Html.redirect. --%>
@param dev.rowkeep.app.web.Page page
@param String action
@param String label
@param String look = ""
@param String icon = null
<form method="post" action="${action}" hx-post="${action}" hx-swap="none" hx-sync="this:drop">
  @template.parts.csrf(page)
  <button class="button ${look}">@if(icon != null)@template.parts.icon(icon)@endif${label}</button>
</form>
