<%-- Why a schedule is not running, if it is not. --%>
@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
@if(connection.timing().paused() != null)
  @template.parts.banner(
    tone = Tone.INFO,
    content = @`<strong>The schedule is paused.</strong> ${connection.timing().paused()}`,
    actions = @`@if(page.admin())@template.parts.action(page = page, action = Link.toConnection(connection.connection()) + "/resume", label = "Resume the schedule", look = "small")@endif`)
@endif
@if(connection.timing().restricted() != null)
  @template.parts.banner(tone = Tone.INFO, content = @`${connection.timing().restricted()} This connection syncs only when someone asks.`)
@endif
