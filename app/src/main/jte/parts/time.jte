<%-- "5 minutes ago" or "in 2 hours"; the browser adds the local time as a tooltip. --%>
@param dev.rowkeep.app.web.Page page
@param java.time.Instant at
@param String otherwise = "Never"
@if(at == null)<span class="muted">${otherwise}</span>@else<time datetime="${at.toString()}">${dev.rowkeep.app.web.Labels.relative(at, page.now())}</time>@endif
