<%-- requests.js sends the change again on "free". --%>
@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
!{var base = Link.toConnection(connection.connection());}
<div data-waiting hx-get="${base}/free" hx-trigger="every 500ms" hx-swap="none">
  @template.parts.banner(tone = Tone.INFO, content = @`<strong>Waiting for the sync of ${connection.title()} to end.</strong> Your change is saved then, if this page is still open.`, actions = @`
    <button type="button" class="button small" data-stop-waiting>Stop waiting</button>
    <button type="button" class="button small" hx-post="${base}/cancel" hx-params="none" hx-swap="none">Cancel the sync</button>
  `)
</div>
