@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.connection.Picker
@import dev.rowkeep.engine.connection.StreamChoice
@import dev.rowkeep.engine.base.text.Words
@import dev.rowkeep.spi.Slugs
@param Picker picker
@param StreamChoice stream
!{long id = stream.id();}
!{var listing = dev.rowkeep.engine.manage.connect.StreamListing.of(stream);}
!{boolean knowsColumns = !picker.draft().columnsOf(stream).isEmpty();}
<tr id="line-${id}" class="${stream.on() ? null : "off"}">
  <th scope="row">
    <input type="hidden" name="stream" value="${id}">
    <div class="row">
      <label class="check"><input id="on-${id}" type="checkbox" name="on.${id}" checked="${stream.on()}">${stream.name()}</label>
      @if(stream.presence() == StreamChoice.Presence.NEW)<span class="chip info">new</span>@elseif(stream.presence() == StreamChoice.Presence.GONE)<span class="chip warn">gone from the source</span>@endif
      @if(listing.estimatedRows() != null && listing.estimatedRows() > 0)<span class="help">about ${Words.count(listing.estimatedRows(), "row")}</span>@endif
    </div>
    @if(!listing.loadingColumns().isEmpty())<p class="help note">Leaves behind ${Words.count(listing.loadingColumns().size(), "loading column")} of another pipeline: ${Words.quoteAll(listing.loadingColumns())}.</p>@endif
    @template.picker.privacy(picker, stream)
    @if(stream.checksKeys())@template.picker.keyCheck(stream)@endif
  </th>
  <td data-label="Mode">
    @if(listing.modes().equals(java.util.List.of(stream.mode())))
      <span title="The source offers only this mode. ${Labels.explain(stream.mode())}">${Labels.mode(stream.mode())}</span>
    @else
      <select id="mode-${id}" class="small" name="mode.${id}" aria-label="Mode of ${stream.name()}" title="${Labels.explain(stream.mode())}">@template.parts.options(Picker.modes(stream), Slugs.of(stream.mode()))</select>
    @endif
  </td>
  <td data-label="Cursor">
    @if(!stream.mode().usesCursor())
      <span class="muted" title="This mode uses no cursor.">–</span>
    @elseif(listing.cursorIsFixed())
      ${listing.cursor()} <span class="help">source-defined</span>
    @elseif(knowsColumns)
      <select id="cursor-${id}" class="small" name="cursor.${id}" aria-label="Cursor of ${stream.name()}" aria-invalid="${stream.on() && stream.lacksCursor() ? "true" : null}">@template.parts.options(options = picker.cursors(stream), value = listing.cursor() == null ? "" : listing.cursor())</select>
    @else
      <input id="cursor-${id}" name="cursor.${id}" value="${listing.cursor()}" placeholder="a column's name" aria-label="Cursor of ${stream.name()}" required="${stream.on() && stream.mode().needsCursor()}" data-typed>
    @endif
  </td>
  <td data-label="Key">
    @if(!stream.mode().usesKey())
      <span class="muted" title="This mode uses no key.">–</span>
    @elseif(listing.keyIsFixed())
      ${String.join(" + ", listing.key())} <span class="help">source-defined</span>
    @elseif(knowsColumns || listing.key().size() > 1)
      <select id="key-${id}" class="small" name="key.${id}" aria-label="Key of ${stream.name()}" aria-invalid="${stream.on() && stream.lacksKey() ? "true" : null}">@template.parts.options(picker.keys(stream), Picker.value(listing.key()))</select>
    @else
      <input id="key-${id}" name="typed-key.${id}" value="${String.join("", listing.key())}" placeholder="a column's name" aria-label="Key of ${stream.name()}" required="${stream.on() && stream.mode().needsKey()}" data-typed>
    @endif
  </td>
</tr>
