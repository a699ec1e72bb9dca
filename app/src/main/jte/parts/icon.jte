@param String name
<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${dev.rowkeep.app.web.Icons.path(name)}"/></svg>
