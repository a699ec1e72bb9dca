@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@param gg.jte.Content content
@template.table.shell(page = page, table = table, tab = "Templates", content = content, head = @`
  <link rel="stylesheet" href="${Assets.url("views.css")}">
  <link rel="stylesheet" href="${Assets.url("templates.css")}">
  <script src="${Assets.url("views.js")}" defer></script>
  <script src="${Assets.url("templates.js")}" defer></script>
`)
