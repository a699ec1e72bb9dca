@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.base.text.Words
@import dev.rowkeep.engine.query.*
@param ColumnSummary summary
@param dev.rowkeep.engine.store.table.Column column
@param Link grid
<dl class="facts">
  <div><dt>Rows</dt><dd>${Words.number(summary.rows())}</dd></div>
  <div><dt>Empty</dt><dd>${Words.number(summary.empty())}</dd></div>
  <div><dt>Distinct</dt><dd>${Words.number(summary.distinct())}</dd></div>
</dl>
<ul aria-label="Commonest values">
  @for(var value : summary.commonest().stream().limit(5).toList())
    <li>
      @if(value.text().length() > RowsQuery.LONGEST_SEARCH)<span class="clip">${Words.shorten(value.shown(), 80)}</span>
      @else<a class="clip" href="${GridFilter.adding(grid, new Filter.Rule(column.number(), Operator.EQUALS, value.text())).toString()}">${Words.shorten(value.shown(), 80)}</a>@endif
      <progress aria-hidden="true" value="${value.count()}" max="${summary.rows()}"></progress>
      <span class="number">${Words.number(value.count())}</span>
    </li>
  @endfor
</ul>
