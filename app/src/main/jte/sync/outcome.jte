@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.sync.run.Outcome
@param dev.rowkeep.engine.manage.status.Statuses.StreamStatus stream
@if(stream.detached())
  @template.parts.chip(tone = Tone.PLAIN, text = "Detached")
@elseif(!stream.on())
  @template.parts.chip(tone = Tone.PLAIN, text = "Off")
@elseif(stream.last() == null)
  @template.parts.chip(tone = Tone.PLAIN, text = "Pending")
@elseif(stream.last().outcome() == Outcome.APPLIED || stream.last().outcome() == Outcome.UNCHANGED)
  !{boolean isBehind = stream.warnings().stream().anyMatch(TablePlace::isBehind);}
  @template.parts.chip(tone = isBehind ? Tone.WARN : Tone.GOOD, text = isBehind ? "Out of date" : "Synced")
@else
  @template.parts.chip(tone = Tone.of(stream.last()), text = Labels.outcome(stream.last()))
@endif
