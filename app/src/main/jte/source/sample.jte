@import dev.rowkeep.engine.base.text.Words
@param java.util.List<dev.rowkeep.engine.store.table.Column> columns
@param java.util.List<java.util.List<String>> rows
@param String label = "First rows"
<div class="scroll" tabindex="0" role="region" aria-label="${label}">
  <table class="grid">
    <thead><tr>@for(var column : columns)<th scope="col">${column.name()}</th>@endfor</tr></thead>
    <tbody>@for(var row : rows)<tr>@for(String cell : row)<td>${Words.shorten(cell, 200)}</td>@endfor</tr>@endfor</tbody>
  </table>
</div>
