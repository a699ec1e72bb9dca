@import dev.rowkeep.app.web.*
@import dev.rowkeep.spi.ColumnType
@param dev.rowkeep.engine.store.table.Column column
@param Link add
!{var type = column.format().type();}
!{var tests = GridFilter.tests(column);}
@template.parts.dialog(id = "filter", title = "Filter by " + column.name(), content = @`
  <form class="stack" hx-get="${add.toString()}" hx-swap="none" hx-sync="this:drop">
    <div data-problem role="alert"></div>
    <div class="rule">
      <select name="test" aria-label="Test">@template.parts.options(options = tests, value = tests.containsKey("contains") ? "contains" : null)</select>
      @if(type == ColumnType.BOOLEAN)
        <select name="rule-value" aria-label="Value"><option>yes</option><option>no</option></select>
      @else
        <input name="rule-value" aria-label="Value" type="${type == ColumnType.DATE ? "date" : "text"}" maxlength="500" autocomplete="off" autofocus>
      @endif
    </div>
    @template.parts.confirm("Add filter")
  </form>
`)
