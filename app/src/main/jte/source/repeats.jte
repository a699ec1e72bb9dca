@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.base.text.Words
@param java.util.List<RepeatedKeys> all
@param String agreement
<div class="stack tight">
  @for(var each : all)
    @template.parts.banner(tone = Tone.WARN, content = @`
      <strong>${String.join(" + ", each.key())} repeats@if(!each.tab().isEmpty()) in ${each.tab()}@endif, so ${Words.count(each.repeats().count(), "row")} would be left out.</strong>
      Add a column to the key, or choose “No key”.@if(each.repeats().count() > each.repeats().rows().size()) These are the first of them.@endif
    `)
    <div class="card">@template.source.sample(each.columns(), each.repeats().rows(), "Rows that would be left out")</div>
  @endfor
  <label class="check"><input type="checkbox" name="lose" value="${agreement}">Leave these rows out</label>
</div>
