<%-- The draft of a stream that the search leaves out. --%>
@param dev.rowkeep.app.web.connection.Picker picker
@param dev.rowkeep.engine.connection.StreamChoice stream
!{long id = stream.id();}
<input type="hidden" name="stream" value="${id}">
@if(stream.on())<input type="hidden" name="on.${id}" value="on">@endif
<input type="hidden" name="mode.${id}" value="${dev.rowkeep.spi.Slugs.of(stream.mode())}">
<input type="hidden" name="cursor.${id}" value="${stream.choices().cursor()}">
<input type="hidden" name="key.${id}" value="${dev.rowkeep.app.web.connection.Picker.value(stream.choices().key())}">
@for(String name : picker.draft().savedPrivate(stream))<input type="hidden" name="include.${id}" value="${name}">@endfor
@for(String name : stream.privacy().excluded())<input type="hidden" name="exclude.${id}" value="${name}">@endfor
@for(String name : stream.privacy().hashed())<input type="hidden" name="hash.${id}" value="${name}">@endfor
@if(stream.checksKeys())<input type="hidden" name="key-check.${id}" value="${stream.keyCheck()}">@endif
