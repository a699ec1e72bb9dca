@import dev.rowkeep.engine.base.text.Words
@param dev.rowkeep.engine.sync.plan.Sample sample
<div class="scroll" tabindex="0" role="region" aria-label="First rows">
  <table class="grid">
    <thead><tr>@for(var column : sample.columns())<th scope="col">${column.name()}</th>@endfor</tr></thead>
    <tbody>@for(var row : sample.rows())<tr>@for(String cell : row)<td>${Words.shorten(cell, 200)}</td>@endfor</tr>@endfor</tbody>
  </table>
</div>
