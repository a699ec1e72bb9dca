<%-- Opened by a button with data-open="ID", or at once when fetched with hx-target="#dialog". --%>
@param String id
@param String title
@param gg.jte.Content content
@param boolean wide = false
<dialog id="${id}" class="${wide ? "wide" : null}" aria-labelledby="${id}-title">
  <header>
    <h2 id="${id}-title">${title}</h2>
    <button type="button" class="button quiet square" data-close aria-label="Close">@template.parts.icon("close")</button>
  </header>
  <div class="body stack">${content}</div>
</dialog>
