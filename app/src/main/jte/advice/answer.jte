@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.connection.Picker
@import dev.rowkeep.engine.manage.advice.Advice
@import dev.rowkeep.spi.Slugs
@param Page page
@param String url
@param Advice advice
@param java.util.Map<String, dev.rowkeep.engine.connection.StreamChoice> saved
@for(String note : advice.notes())@template.parts.banner(tone = Tone.WARN, content = @`${note}`)@endfor
<%-- The same fields as the picker's own form. --%>
<form class="stack" hx-post="${url}/fill" hx-target="#picker" hx-swap="outerHTML">
  @template.parts.csrf(page)
  <div data-problem role="alert"></div>
  @for(var stream : advice.streams())
    !{Long id = saved.containsKey(stream.stream()) ? (Long) saved.get(stream.stream()).id() : null;}
    @if(id != null)
      <input type="hidden" name="stream" value="${id}">
      @if(stream.tier().isTicked())<input type="hidden" name="on.${id}" value="on">@endif
      @if(stream.tier() != Advice.Tier.LEAVE_OFF)
        <input type="hidden" name="mode.${id}" value="${Slugs.of(stream.mode())}">
        <input type="hidden" name="key.${id}" value="${Picker.value(stream.key())}">
        <input type="hidden" name="cursor.${id}" value="${stream.cursor()}">
      @endif
    @endif
  @endfor
  !{var changes = dev.rowkeep.app.web.connection.AdvicePages.changes(advice, saved);}
  @if(!changes.isEmpty())
    @template.parts.banner(tone = Tone.WARN, content = @`<strong>Filling the picker would change what is saved:</strong> <ul>@for(String change : changes)<li>${change}</li>@endfor</ul>`)
  @endif
  <div class="row spread">
    <p class="small muted grow">${advice.attribution()} Filling the picker ticks the core and useful streams, unticks the rest, and saves nothing.</p>
    <button class="button primary">Fill the picker</button>
  </div>
</form>
<table class="list stacks">
  <thead><tr><th scope="col">Stream</th><th scope="col">Advice</th><th scope="col">Mode</th><th scope="col">Why</th></tr></thead>
  <tbody>
    @for(var stream : advice.streams())
      <tr>
        <th scope="row">${stream.stream()}</th>
        <td>@template.parts.chip(tone = stream.tier() == Advice.Tier.CORE ? Tone.GOOD : stream.tier() == Advice.Tier.USEFUL ? Tone.INFO : stream.tier() == Advice.Tier.OPTIONAL ? Tone.PLAIN : Tone.WARN, text = Labels.words(Slugs.of(stream.tier())))</td>
        <td>
          @if(stream.tier() != Advice.Tier.LEAVE_OFF)
            <div>
              <span class="nowrap">${Labels.mode(stream.mode())}</span>
              @if(stream.cursor() != null)<p class="help">cursor ${stream.cursor()}</p>@endif
              @if(!stream.key().isEmpty())<p class="help">key ${String.join(" + ", stream.key())}</p>@endif
            </div>
          @endif
        </td>
        <td class="small">${stream.reason()}</td>
      </tr>
    @endfor
  </tbody>
</table>
