@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@template.table.shell(page = page, table = table, tab = "Combine", head = @`@template.combine.assets()`, content = @`
  <div class="workbench">
    <form id="recipe" class="stack" hx-post="${page.path()}" hx-trigger="submit, input delay:300ms" hx-target="#result" hx-include="#result" hx-sync="this:queue last">
      @template.parts.csrf(page)
      <%-- Enter in a field presses a form's first button, which must not be one that removes a step. --%>
      <button hidden></button>
      <div data-problem role="alert"></div>
      <div id="steps" class="stack"></div>
      <div class="stack tight adders">
        <button class="choice" name="add" value="lookup"><span class="tile">@template.parts.icon("lookup")</span><span><strong>Add columns from another table</strong> <span class="help">Match rows by a column, like VLOOKUP</span></span></button>
        <button class="choice" name="add" value="stack"><span class="tile">@template.parts.icon("stack")</span><span><strong>Add rows from another table</strong> <span class="help">Stack tables that have like columns</span></span></button>
        <button class="choice" name="add" value="formula"><span class="tile">@template.parts.icon("formula")</span><span><strong>Add a formula column</strong> <span class="help">Such as a price with tax</span></span></button>
      </div>
    </form>
    <div id="result" class="stack">@template.combine.blank()</div>
  </div>
`)
