<%-- A link that replaces only the element with the id "rows", by that of the page it leads to. --%>
@param dev.rowkeep.app.web.Link to
@param String id
@param gg.jte.Content content
@param String look = null
@param boolean current = false
<a id="${id}" class="${look}" aria-current="${current ? "true" : null}" href="${to.toString()}" hx-get="${to.toString()}" hx-target="#rows" hx-select="#rows" hx-swap="outerHTML" hx-push-url="true" hx-sync="#rows:drop">${content}</a>
