<%-- Rules that choose rows, inside an element with the id "choices". It needs views.css and views.js; RuleFields reads it. --%>
@param dev.rowkeep.engine.store.table.Table table
@param java.util.List<String> where
@param dev.rowkeep.engine.query.Filter.Match match
@param String help
<div class="stack">
  <select class="match" name="match" aria-label="Rules to meet">
    <option value="all">Rows that meet all of these rules</option>
    <option value="any" selected="${match == dev.rowkeep.engine.query.Filter.Match.ANY}">Rows that meet any of these rules</option>
  </select>
  <div class="stack tight" id="rules">@for(var rule : where)@template.parts.rule(table, dev.rowkeep.engine.query.FilterText.parse(table, rule))@endfor</div>
  <div class="row"><button type="button" class="button" data-add-rule="rule">@template.parts.icon("plus")Add a rule</button><span class="help">${help}</span></div>
  <template id="new-rule">@template.parts.rule(table, null)</template>
</div>
