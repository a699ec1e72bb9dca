<%-- The part of a step that depends on its table, or on the steps before it. --%>
@import dev.rowkeep.app.web.Tone
@import dev.rowkeep.app.web.combine.CombineForm
@import dev.rowkeep.engine.manage.combine.*
@import dev.rowkeep.engine.manage.combine.CombineStep.*
@import dev.rowkeep.spi.Slugs
@param CombineForm form
@param StepReport report
@param int i
@if(report.step() instanceof Lookup lookup)
  @for(OfferedTable other : form.table(lookup.table()))
    <input type="hidden" name="was-${i}" value="${other.name()}">
    <div class="match">
      @template.parts.select(label = "Match this column", name = "column-" + i, options = CombineForm.columnChoices(report.columns(), lookup.column()), value = lookup.column())
      @template.parts.select(label = "With its column", name = "match-" + i, options = CombineForm.columnChoices(other.columns(), lookup.match()), value = lookup.match())
    </div>
    <fieldset>
      <legend>Columns to add</legend>
      <div class="checks">
        @for(var column : other.columns())
          <label class="check"><input type="checkbox" id="take-${i}-${other.columns().indexOf(column)}" name="take-${i}" value="${column.name()}" checked="${lookup.columns().contains(column.name())}"><span class="clip">${column.name()}</span></label>
        @endfor
      </div>
    </fieldset>
    <div>
      <label class="check"><input type="checkbox" id="loose-${i}" name="loose-${i}" checked="${lookup.loose()}">Ignore capitals and outer spaces</label>
      <label class="check"><input type="checkbox" id="only-${i}" name="only-${i}" checked="${lookup.onlyMatched()}">Leave out rows with no match</label>
    </div>
    @if(report.about(StepReport.Part.REPEATS) != null || lookup.repeats() != Repeats.EACH)
      @template.parts.banner(tone = lookup.repeats() == Repeats.EACH ? Tone.WARN : Tone.INFO, content = @`<div class="stack tight">
        <p>${report.about(StepReport.Part.REPEATS)}</p>
        @template.parts.select(label = "When several rows match", name = "repeats-" + i, options = CombineForm.repeatChoices(), value = Slugs.of(lookup.repeats()))
      </div>`)
    @else
      <input type="hidden" name="repeats-${i}" value="${Slugs.of(lookup.repeats())}">
    @endif
  @endfor
@elseif(report.step() instanceof Stack stack)
  <label class="check"><input type="checkbox" id="labelled-${i}" name="labelled-${i}" checked="${stack.labelled()}">Add a column that names each row's table</label>
@else
  <div class="names" role="group" aria-label="Put a column into the formula">
    @for(var column : report.columns())<button type="button" class="button small" data-insert="${CombineForm.inFormula(column)}" data-into="formula-${i}"><span class="clip">${column.name()}</span></button>@endfor
  </div>
  <p class="help">Use + - * /, &amp; to join "text", and functions such as IF, ROUND, SUM, UPPER and LEFT.</p>
@endif
