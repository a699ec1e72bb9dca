@param dev.rowkeep.app.web.connection.Picker picker
<tbody id="lines">
  @if(picker.inView().isEmpty())<tr><td colspan="4" class="muted">No stream matches.</td></tr>@endif
  @for(var stream : picker.draft().streams())@template.picker.line(picker, stream)@endfor
</tbody>
