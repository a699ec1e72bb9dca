@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
@param java.util.Map<String, String> schedules
!{var timing = connection.timing();}
!{var base = Link.toConnection(connection.connection());}
@template.parts.dialog(id = "scheduling", title = "Schedule of " + connection.title(), content = @`
  @template.parts.form(page = page, action = base + "/schedule", content = @`
    @template.parts.select(label = "Schedule", name = "schedule", options = schedules, value = timing.schedule(), help = timing.restricted())
    <div data-if="schedule" data-matches="${SyncPages.OTHER}">
      @template.parts.field(label = "Interval or cron", name = SyncPages.OTHER, placeholder = connection.schedule(), help = "Any interval, such as 90m, or cron with a time zone, such as 0 9 * * 1-5 Europe/Berlin.")
    </div>
    @if(timing.paused() != null)<p class="help">Saving another schedule ends the pause.</p>@endif
    @template.parts.confirm(label = "Save schedule")
  `)
  <hr>
  @if(timing.paused() == null)
    @template.parts.form(page = page, action = base + "/pause", content = @`
      @template.parts.field(label = "Reason to pause", name = "reason", help = "Optional. Pausing stops scheduled and triggered syncs, also one that is waiting. Sync now still works.")
      <div class="row end"><button class="button">Pause</button></div>
    `)
  @else
    @template.sync.notices(page, connection)
  @endif
`)
