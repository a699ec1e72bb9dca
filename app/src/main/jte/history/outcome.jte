@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.history.RunChanges
@param RunChanges.Entry entry
@if(entry.standing() == RunChanges.Standing.WAITING)
  @template.parts.chip(tone = Tone.WARN, text = "Waits for approval")
@elseif(entry.cause().syncs() || entry.cause() == dev.rowkeep.engine.sync.run.Run.Cause.PREVIEW)
  @template.parts.chip(tone = Tone.of(entry.result()), text = Labels.outcome(entry.result()))
@else
  @template.parts.chip(tone = Tone.INFO, text = Labels.words(dev.rowkeep.spi.Slugs.of(entry.cause())))
@endif
