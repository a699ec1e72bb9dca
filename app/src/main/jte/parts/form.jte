<%-- Posts without leaving the page, so a refusal appears at its top. Answer with Html.redirect. --%>
@param dev.rowkeep.app.web.Page page
@param String action
@param gg.jte.Content content
@param boolean files = false
<form class="stack" method="post" action="${action}" enctype="${files ? "multipart/form-data" : null}" hx-post="${action}" hx-swap="none" hx-sync="this:drop">
  @template.parts.csrf(page)
  <div data-problem role="alert"></div>
  ${content}
</form>
