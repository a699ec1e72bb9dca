@import dev.rowkeep.engine.manage.combine.*
@import dev.rowkeep.engine.manage.combine.CombineStep.*
@param dev.rowkeep.app.web.combine.CombineForm form
@param StepReport report
@param int i
!{var step = report.step();}
!{var kind = step instanceof Lookup ? "lookup" : step instanceof Stack ? "stack" : "formula";}
<section class="card step" aria-labelledby="step-${i}">
  <header>
    <h2 id="step-${i}">${i + 1}. ${step instanceof Lookup ? "Columns from another table" : step instanceof Stack ? "Rows from another table" : "Formula column"}</h2>
    <button class="button quiet square small" name="remove" value="${i}" aria-label="Remove step ${i + 1}">@template.parts.icon("close")</button>
  </header>
  <div class="body stack">
    <input type="hidden" name="step" value="${kind}">
    @if(step instanceof Computed computed)
      @template.parts.field(label = "Column name", name = "name-" + i, value = computed.name())
      <div class="field">
        <label for="formula-${i}">Formula</label>
        <input id="formula-${i}" class="formula" name="formula-${i}" value="${computed.formula()}" placeholder="ROUND([price] * 1.2, 2)" autocomplete="off" autocapitalize="off" spellcheck="false" aria-describedby="found-${i}">
      </div>
    @else
      @template.parts.select(label = step instanceof Lookup ? "Look up in" : "Put below", name = "table-" + i, options = form.tableChoices(), value = step instanceof Lookup lookup ? lookup.table() : ((Stack) step).table())
    @endif
    @if(step instanceof Lookup)<div id="choices-${i}" class="stack">@template.combine.choices(form, report, i)</div>@endif
    <div id="found-${i}" class="found stack tight" role="status">@template.combine.found(report)</div>
    @if(!(step instanceof Lookup))<div id="choices-${i}" class="stack">@template.combine.choices(form, report, i)</div>@endif
  </div>
</section>
