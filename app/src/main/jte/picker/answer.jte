<%-- One line, if "only" has its id, or else all; and the two bars, which htmx puts in their places. --%>
@param dev.rowkeep.app.web.connection.Picker picker
@param String only
@if(only.isEmpty())
  @template.picker.lines(picker)
@else
  @for(var stream : picker.draft().streams())@if(only.equals("" + stream.id()))@template.picker.line(picker, stream)@endif@endfor
@endif
<template>
  @template.picker.bulk(picker, true)
  @template.picker.save(picker, true)
</template>
