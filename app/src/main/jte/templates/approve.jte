@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.base.text.Words
@param Page page
@param dev.rowkeep.engine.output.render.Estimate estimate
@param Link approval
@template.parts.dialog(id = "approve", title = "Pay for " + Words.count(estimate.toMake(), "render") + "?", content = @`
  @template.parts.form(page = page, action = approval.toString(), content = @`
    <dl class="pairs">
      <dt>Billed</dt><dd>${Words.count(estimate.toMake(), "render")}, to your account at the service</dd>
      <dt>Reused</dt><dd>${Words.number(estimate.reused())}, at no cost</dd>
      <dt>Invalid</dt><dd>${Words.number(estimate.invalid())}, not sent</dd>
    </dl>
    @template.parts.confirm(label = "Pay and render")
  `)
`)
