<%-- How a connection or a table stands, unless a sync of it is under way. --%>
@import dev.rowkeep.app.web.*
@param dev.rowkeep.engine.manage.status.Verdict verdict
@param dev.rowkeep.engine.schedule.RunProgress progress = null
@if(progress != null)
  @template.parts.chip(tone = Tone.INFO, text = progress.isRunning() ? "Syncing" : "Waiting")
@else
  @template.parts.chip(tone = Tone.of(verdict), text = verdict.label())
@endif
