@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.base.text.Words
@param Page page
@param dev.rowkeep.engine.sync.usage.Usage.UsageReport report
!{var now = report.months().get(0); var caps = report.caps();}
@template.settings.shell(page = page, tab = "Usage", content = @`
  <div class="stack">
    @template.parts.card(title = "By month", flush = true, content = @`
      <table class="list stacks">
        <thead><tr><th scope="col">Month (UTC)</th><th scope="col" class="number">Rows synced</th><th scope="col" class="number">Renders</th><th scope="col" class="number">Model calls</th><th scope="col" class="number">Tokens in</th><th scope="col" class="number">Tokens out</th></tr></thead>
        <tbody>
          @for(var month : report.months())
            <tr>
              <th scope="row">${month.month()}</th>
              <td class="number" data-label="Rows synced">${Words.number(month.rowsSynced())}</td>
              <td class="number" data-label="Renders">${Words.number(month.renders())}</td>
              <td class="number" data-label="Model calls">${Words.number(month.modelCalls())}</td>
              <td class="number" data-label="Tokens in">${Words.number(month.inputTokens())}</td>
              <td class="number" data-label="Tokens out">${Words.number(month.outputTokens())}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    `)
    <p class="help">A row counts each time that a sync adds, updates, orphans or deletes it. Rows that did not change do not count.</p>
    @template.parts.card(title = "Model", content = @`
      @if(report.model() == null)
        <p>No model is configured, so “What should I sync?” reasons from the facts and nothing leaves this server. The operator can set one with <code>ROWKEEP_MODEL</code>.</p>
      @else
        <p>“What should I sync?” asks <strong>${report.model()}</strong>. Once a cap is reached, it reasons from the facts until the month ends.</p>
        <p>Calls this month: ${Words.number(now.modelCalls())}${caps.calls() == null ? ", with no cap" : " of " + Words.number(caps.calls())}.
          Tokens: ${Words.number(now.inputTokens() + now.outputTokens())}${caps.tokens() == null ? ", with no cap" : " of " + Words.number(caps.tokens())}.</p>
        <p class="help">The operator sets the caps with <code>ROWKEEP_MODEL_MONTHLY_CALLS</code> and <code>ROWKEEP_MODEL_MONTHLY_TOKENS</code>.</p>
      @endif
    `)
  </div>
`)
