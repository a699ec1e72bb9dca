@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
!{var timing = connection.timing();}
!{var label = timing.paused() == null ? timing.label() : "Paused";}
@if(page.admin())
  <button id="schedule" type="button" class="button small" aria-label="Schedule: ${label}" hx-get="${Link.toConnection(connection.connection())}/schedule" hx-target="#dialog">@template.parts.icon("clock")${label}</button>
@else
  <span class="small nowrap">${label}</span>
@endif
