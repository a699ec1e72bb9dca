<%--
  A page of rows with sortable headings and a pager. Put it last in <div class="card" id="rows">.
  A feature adds columns of its own in front: leads = List.of(new Lead("State", row -> CONTENT)).
--%>
@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.query.Grid
@import dev.rowkeep.engine.store.table.Column
@import java.util.List
@param Grid grid
@param Link link
@param List<Lead> leads = java.util.List.of()
<div class="scroll" tabindex="0" role="region" aria-label="Rows">
  <table class="grid">
    <thead>
      <tr>
        @for(Lead lead : leads)<th scope="col" class="lead">${lead.heading()}</th>@endfor
        @for(Column column : grid.columns())
          <th scope="col" aria-sort="${GridView.order(link, column)}"><div>@template.parts.columnHead(link, column)</div></th>
        @endfor
      </tr>
    </thead>
    <tbody>
      @for(Grid.Row row : grid.rows())
        <tr class="${row.orphaned() ? "orphaned" : null}">
          @for(Lead lead : leads)<td class="lead">${lead.cell().apply(row)}</td>@endfor
          @for(int i = 0; i < grid.columns().size(); i++)<td class="${GridView.look(grid.columns().get(i))}">@template.parts.cell(grid.columns().get(i), row.cells().get(i), 200)</td>@endfor
        </tr>
      @endfor
    </tbody>
  </table>
</div>
@if(grid.total() > 0)
  <footer>@template.parts.pager(link = link, number = grid.page(), size = grid.pageSize(), total = grid.total())</footer>
@else
  @template.parts.noRows(link = link)
@endif
