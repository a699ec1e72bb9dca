@import dev.rowkeep.app.web.RuleFields
@param dev.rowkeep.engine.store.table.Table table
@param dev.rowkeep.engine.query.Filter.Rule rule
<div class="rule">
  <select name="rule-column" aria-label="Rule's column">@template.parts.options(options = RuleFields.columnChoices(table), value = rule == null ? null : "" + rule.column())</select>
  <select name="rule-operator" aria-label="Rule's test">@template.parts.options(options = RuleFields.operatorChoices(), value = rule == null ? null : dev.rowkeep.spi.Slugs.of(rule.operator()))</select>
  <input name="rule-value" aria-label="Rule's value" value="${rule == null ? null : rule.value()}" autocomplete="off">
  <button type="button" class="button quiet square" data-remove-rule aria-label="Remove this rule">@template.parts.icon("close")</button>
</div>
