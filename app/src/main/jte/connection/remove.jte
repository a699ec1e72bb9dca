@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.base.text.Words
@param Page page
@param dev.rowkeep.engine.manage.connect.Removals.Removal removal
@template.parts.dialog(id = "remove", title = "Remove " + removal.connection() + "?", content = @`
  @template.parts.form(page = page, action = Link.toConnection(removal.connection()) + "/remove", content = @`
    <p>This cannot be undone. It deletes:</p>
    <ul>
      <li>${Words.count(removal.tables().size(), "table")} with ${Words.count(removal.rows(), "row")}</li>
      <li>the record of ${Words.count(removal.runs(), "run")}</li>
      @for(String attachment : removal.attachments())<li>${attachment}</li>@endfor
    </ul>
    @if(!removal.tables().isEmpty())<label class="check"><input type="checkbox" name="keep">Keep the tables in the database, for SQL users</label>@endif
    @template.parts.confirm("Remove", true)
  `)
`)
