@import dev.rowkeep.app.web.RuleFields
@param dev.rowkeep.engine.store.table.Table table
@param dev.rowkeep.engine.query.Filter.Rule rule
@param String kind = "rule"
@param gg.jte.Content more = null
<div class="rule">
  <select name="${kind}-column" aria-label="${dev.rowkeep.app.web.Labels.words(kind)}'s column">@template.parts.options(options = RuleFields.columnChoices(table), value = rule == null ? null : "" + rule.column())</select>
  <select name="${kind}-operator" aria-label="${dev.rowkeep.app.web.Labels.words(kind)}'s test">@template.parts.options(options = RuleFields.operatorChoices(), value = rule == null ? null : dev.rowkeep.spi.Slugs.of(rule.operator()))</select>
  <input name="${kind}-value" aria-label="${dev.rowkeep.app.web.Labels.words(kind)}'s value" value="${rule == null ? null : rule.value()}" autocomplete="off">
  ${more}
  <button type="button" class="button quiet square" data-remove-rule aria-label="Remove this ${kind}">@template.parts.icon("close")</button>
</div>
