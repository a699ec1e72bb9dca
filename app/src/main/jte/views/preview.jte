@import dev.rowkeep.app.publish.PublicLook
@import dev.rowkeep.engine.base.text.Words
@param dev.rowkeep.engine.output.view.Views.Sample sample
!{var columns = sample.view().columns();}
!{var outputs = sample.view().outputs();}
!{var grid = sample.rows();}
<header>
  <h2>Preview</h2>
  <p class="small muted" role="status">@if(grid.total() > grid.rows().size())The first ${grid.rows().size()} of @endif${Words.count(grid.total(), "row")}@if(!sample.view().leftOut().isEmpty()) · left out: ${Words.quoteAll(sample.view().leftOut())}@endif</p>
</header>
@for(var warning : sample.view().warnings())@template.parts.banner(tone = dev.rowkeep.app.web.Tone.WARN, content = @`${warning}`)@endfor
<div class="scroll" tabindex="0" role="region" aria-label="Previewed rows">
  <table class="shown">
    <thead><tr>@for(var column : columns)<th scope="col" class="${PublicLook.look(column.type())}">${column.label()}@if(!column.description().isEmpty())<small>${column.description()}</small>@endif</th>@endfor@for(var output : outputs)<th scope="col">${output.label()}</th>@endfor</tr></thead>
    <tbody>
      @for(var row : sample.shown())
        <tr class="${PublicLook.tone(row.colour())}">@for(int i = 0; i < columns.size(); i++)@template.published.cell(columns.get(i).label(), columns.get(i).type(), row.items().get(i))@endfor@for(int i = 0; i < outputs.size(); i++)@template.published.cell(outputs.get(i).label(), outputs.get(i).type(), row.items().get(columns.size() + i))@endfor</tr>
      @endfor
    </tbody>
  </table>
</div>
