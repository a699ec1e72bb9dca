<%-- Shows a sync that is under way, or else the idle content, and watches for the next change. --%>
@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
@param gg.jte.Content idle
!{var base = Link.toConnection(connection.connection());}
!{var poll = Link.to(base + "/progress").with("seen", SyncPages.mark(connection)).toString();}
@if(connection.timing().progress() == null)
  <p class="small muted grow" hx-get="${poll}" hx-trigger="every 10s" hx-swap="none">${idle}</p>
@else
  <div class="grow" hx-get="${poll}" hx-trigger="every 400ms">@template.sync.bar(connection.timing().progress())</div>
  @if(page.admin())@template.parts.action(page = page, action = base + "/cancel", label = "Cancel sync", look = "small")@endif
@endif
