<%-- Queues a sync of one stream or, with null, of all. "how" may be force or accept. --%>
@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
@param String label
@param String stream = null
@param String how = ""
@param String look = ""
@param String hint = null
<form hx-post="${Link.to(Link.toConnection(connection.connection()) + "/sync").with("stream", stream).with("how", how).toString()}" hx-swap="none" hx-sync="this:drop">
  @template.parts.csrf(page)
  <button id="sync-${label.replace(' ', '-')}" class="button ${look}" title="${hint}" aria-disabled="${connection.timing().progress() == null ? null : "true"}">@if(look.contains("primary"))@template.parts.icon("sync")@endif${label}</button>
</form>
