@import dev.rowkeep.app.web.Link
@import dev.rowkeep.app.web.Tone
@param dev.rowkeep.app.web.Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
@param boolean hasTrigger
!{var timing = connection.timing();}
!{var base = Link.toConnection(connection.connection()) + "/automation";}
@template.connection.shell(page = page, connection = connection, tab = "Automation", content = @`
  @template.parts.card(title = "Schedule", content = @`
    <p>
      ${timing.label()}.
      @if(timing.nextSync() != null)${timing.follows() ? "Next sync of all streams" : "Next sync"}: @template.parts.time(page, timing.nextSync()).@endif
      ${timing.restricted()}
    </p>
    @if(timing.paused() == null)
      @template.parts.form(page = page, action = base + "/pause", content = @`
        @template.parts.field(label = "Reason", name = "reason", help = "Optional. Pausing stops scheduled and triggered syncs; Sync now still works.")
        <div class="row"><button class="button">Pause</button></div>
      `)
    @else
      @template.parts.banner(
          tone = Tone.WARN,
          content = @`<strong>Paused.</strong> ${timing.paused()}`,
          actions = @`@template.parts.action(page, base + "/resume", "Resume")`)
    @endif
  `)
  @template.parts.card(title = "Trigger URL", content = @`
    <p>A secret address that the origin can call when its data changes, so that the table need not wait for the schedule. Calls that come close together share one sync.</p>
    @if(hasTrigger)<p>This connection has one. Making another stops it from working.</p>@endif
    <div class="row">
      @if(hasTrigger)
        @template.parts.askFirst(page = page, id = "replace", action = base + "/trigger", label = "Replace URL", question = "Replace the trigger URL?", consequence = "The present one stops working at once. Whatever calls it needs the new one.")
        @template.parts.askFirst(page = page, id = "revoke", action = base + "/revoke", label = "Revoke", look = "danger", question = "Revoke the trigger URL?", consequence = "It stops working at once, and cannot be brought back.")
      @else
        @template.parts.action(page = page, action = base + "/trigger", label = "Make URL", icon = "key")
      @endif
    </div>
  `)
`)
