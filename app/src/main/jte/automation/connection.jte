@import dev.rowkeep.app.web.Link
@param dev.rowkeep.app.web.Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
@param boolean hasTrigger
!{var base = Link.toConnection(connection.connection()) + "/automation";}
@template.connection.shell(page = page, connection = connection, tab = "Trigger", content = @`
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
