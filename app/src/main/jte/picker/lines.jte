@param dev.rowkeep.app.web.connection.Picker picker
<tbody id="lines">
  @if(picker.inView().isEmpty())<tr><td colspan="4" class="muted">No stream matches.</td></tr>@endif
  <tr hidden><td>@for(var stream : picker.draft().streams())@if(!picker.shows(stream))@template.picker.unseenLine(picker, stream)@endif@endfor</td></tr>
  @for(var stream : picker.inView())@template.picker.line(picker, stream)@endfor
</tbody>
