@param dev.rowkeep.app.web.Page page
@param dev.rowkeep.app.web.TablePlace table
@param String label
<form hx-post="${table.url()}/key/choices" hx-target="#dialog" hx-sync="this:drop" hx-indicator="find button">
  @template.parts.csrf(page)
  <button class="button small">${label}</button>
</form>
