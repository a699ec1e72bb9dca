<%-- Two entries of a list of facts. --%>
@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
@param java.util.Map<String, String> schedules
!{var timing = connection.timing();}
<div class="apart">
  <dt>Next sync</dt>
  <dd>@template.sync.next(page, timing, connection.kind())</dd>
</div>
<div>
  <dt>Schedule</dt>
  <dd title="${timing.restricted()}">
    @if(page.admin() && schedules.size() > 1)
      <form hx-post="${Link.toConnection(connection.connection())}/schedule" hx-trigger="change" hx-swap="none" hx-sync="this:queue last">
        @template.parts.csrf(page)
        <select id="schedule" class="small" name="schedule" aria-label="Schedule">@template.parts.options(schedules, timing.schedule())</select>
      </form>
    @else
      ${timing.label()}
    @endif
  </dd>
</div>
