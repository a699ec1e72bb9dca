<%-- "headers" are what Fetch columns found, for Update to send back. --%>
@param java.util.List<dev.rowkeep.app.web.table.TableSettingsPages.Tick> ticks
@param java.util.List<String> headers = null
@param boolean editable = true
@if(headers != null)
  <p class="small good toned" role="status">The source sends ${dev.rowkeep.engine.base.text.Words.count(headers.size(), "column")}.</p>
  @for(String header : headers)<input type="hidden" name="header" value="${header}">@endfor
@endif
@if(ticks.isEmpty() || !editable)
  <p class="muted">Columns can be hidden after the first sync.</p>
@else
  <label class="check label"><input type="checkbox" data-tick-all="shown">Select all</label>
@endif
<div class="checks">
  @for(var tick : ticks)
    <input type="hidden" name="listed" value="${tick.column().sql()}">
    <label class="check"><input type="checkbox" name="shown" value="${tick.column().sql()}" checked="${tick.on()}" disabled="${!editable}"><span class="clip">${tick.column().name()}</span>@if(!tick.note().isEmpty())<span class="chip ${tick.note().equals("new") ? "info" : "warn"}">${tick.note()}</span>@endif</label>
  @endfor
</div>
