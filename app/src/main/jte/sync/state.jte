@import dev.rowkeep.app.web.*
@param dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus connection
@if(connection.timing().progress() != null)
  @template.parts.chip(tone = Tone.INFO, text = "Syncing")
@else
  @template.parts.chip(tone = Tone.of(connection.status()), text = Labels.state(connection.status()))
@endif
