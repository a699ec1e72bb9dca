<%-- Unless a step came or went, the fields that are typed in stay as they are. --%>
@import dev.rowkeep.app.web.*
@import dev.rowkeep.app.web.combine.*
@import dev.rowkeep.engine.manage.combine.CombineStep.*
@param Page page
@param CombineForm form
@param dev.rowkeep.engine.manage.combine.Combining.Combination combination
@param boolean whole
@param String name
@param QueryPreview preview
!{var steps = combination.steps();}
@if(whole)
  <div id="steps" hx-swap-oob="innerHTML">@for(int i = 0; i < steps.size(); i++)@template.combine.step(form, steps.get(i), i)@endfor</div>
@else
  @for(int i = 0; i < steps.size(); i++)
    <div id="found-${i}" hx-swap-oob="innerHTML">@template.combine.found(steps.get(i))</div>
    <div id="choices-${i}" hx-swap-oob="innerHTML">@template.combine.choices(form, steps.get(i), i)</div>
  @endfor
@endif
@if(steps.isEmpty())
  @template.combine.blank()
@else
  @template.combine.preview(page = page, preview = preview, actions = @`
    <form method="post" action="/new/query">
      @template.parts.csrf(page)
      <input type="hidden" name="query" value="${preview.query()}">
      <input type="hidden" name="name" value="${name}">
      @for(String column : combination.key())<input type="hidden" name="likelyKey" value="${column}">@endfor
      <button class="button small">@template.parts.icon("api")Edit as SQL</button>
    </form>
  `)
  @if(combination.hasFailed())
    <input type="hidden" name="name" value="${name}">
    @template.parts.banner(tone = Tone.INFO, content = @`The preview leaves out the steps that have an error. Mend or remove them to create the table.`)
  @elseif(preview.problem() == null)
    @template.combine.create(page, preview, combination.key(), name)
  @endif
@endif
