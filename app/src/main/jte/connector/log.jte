@param dev.rowkeep.engine.sync.run.RunLogs.Log log
@template.parts.dialog(id = "run-log", title = "Log of run " + log.run(), wide = true, content = @`
  @if(log.lines().isEmpty())<p class="muted">This run has no log.</p>@else<pre tabindex="0">${String.join("\n", log.lines())}</pre>@endif
`)
