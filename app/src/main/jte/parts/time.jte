<%-- "5 minutes ago" or "in 2 hours"; the browser adds the local time as a tooltip.
  The file ends without a line break, which would put a space before a full stop. --%>
@param dev.rowkeep.app.web.Page page
@param java.time.Instant at
@param String otherwise = "Never"
@if(at == null)<span class="muted">${otherwise}</span>@else<time datetime="${at.toString()}">${dev.rowkeep.app.web.Labels.relative(at, page.now())}</time>@endif