@import dev.rowkeep.app.web.combine.QueryPreview
@param dev.rowkeep.app.web.Page page
@param QueryPreview preview
@param java.util.List<String> key
@param String name
<form class="card" hx-post="/new" hx-swap="none" hx-sync="this:drop">
  <div class="body stack">
    @template.parts.csrf(page)
    <input type="hidden" name="kind" value="sql">
    <input type="hidden" name="address" value="${preview.address()}">
    @if(preview.sample() != null)@template.source.key(key = QueryPreview.keyForm(preview.sample(), key))@endif
    @template.parts.field(label = "Name of the new table", name = "name", value = name, required = true)
    @if(preview.schedules().isEmpty())
      <input type="hidden" name="schedule" value="${preview.schedule()}">
    @else
      @template.parts.select(label = "Schedule", name = "schedule", options = preview.schedules(), value = preview.schedule(), help = "It uses the date or chance, so it also changes while its tables do not.")
    @endif
    <div data-problem role="alert"></div>
  </div>
  <footer><span class="help">It syncs whenever a table that it reads changes.</span><button class="button primary">Create table</button></footer>
</form>
