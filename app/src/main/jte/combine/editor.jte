<%-- A query, the names that it can use, and its preview. It makes a table unless given a connection. --%>
@import dev.rowkeep.engine.manage.combine.OfferedTable
@param dev.rowkeep.app.web.Page page
@param String query
@param java.util.List<OfferedTable> tables
@param String connection = ""
@param String version = null
@param String name = null
@param java.util.List<String> likelyKey = java.util.List.of()
<form id="recipe" class="card" hx-post="/new/query/preview" hx-trigger="load, input delay:600ms" hx-target="#result" hx-include="#result" hx-sync="this:queue last">
  <div class="body editor">
    <div class="field">
      @template.parts.csrf(page)
      <input type="hidden" name="connection" value="${connection}">
      @if(version != null)@template.parts.version(version)@endif
      @for(String column : likelyKey)<input type="hidden" name="likelyKey" value="${column}">@endfor
      <label for="query">Query</label>
      <textarea id="query" class="formula" name="query" rows="${Math.max(8, Math.min(20, query.lines().count() + 1))}" placeholder="SELECT * FROM ${tables.isEmpty() ? "views.shop__data" : tables.get(0).sql()}" autocomplete="off" autocapitalize="off" spellcheck="false" aria-describedby="query-error query-help">${query}</textarea>
      <div id="offers" class="names" role="group" aria-label="Names that start like this"></div>
      <div id="query-error" class="found" role="status"></div>
      <div data-problem role="alert"></div>
      <p class="help" id="query-help">One SELECT in DuckDB's SQL. Names are offered as you type: Tab takes the first, and Escape hides them.</p>
    </div>
    <div class="field" role="group" aria-labelledby="tables-label">
      <span class="label" id="tables-label">Tables and columns</span>
      <div id="tables" class="stack tight">
        @for(OfferedTable table : tables)
          <details class="fold" open="${tables.size() <= 3 || query.contains(table.sql())}">
            <summary>${table.title()}</summary>
            <div class="names">
              <button type="button" class="button small whole" data-insert="${table.sql()}" data-into="query"><span class="clip">${table.sql()}</span></button>
              @for(var column : table.columns())<button type="button" class="button small" data-insert="${OfferedTable.sql(column.name())}" data-into="query"><span class="clip">${column.name()}</span></button>@endfor
            </div>
          </details>
        @else
          <p class="help">There are none yet. Connect a source first.</p>
        @endfor
      </div>
    </div>
  </div>
</form>
<div id="result" class="stack">@if(name != null)<input type="hidden" name="name" value="${name}">@endif</div>
