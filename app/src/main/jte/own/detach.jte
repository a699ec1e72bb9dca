@import dev.rowkeep.app.web.*
@param Page page
@param TablePlace table
@template.parts.dialog(id = "detach", title = "Make " + table.title() + " your own?", content = @`
  @template.parts.form(page = page, action = table.url() + "/detach", content = @`
    <ul>
      <li>The table keeps its rows as they are now, with their history and anything made from them. Orphaned rows become ordinary ones, and so show in its views and published pages.</li>
      <li>You can then edit cells, and add or delete rows and columns.</li>
      <li>The source is never read into it again. Saved passwords and tokens go with a connection's last table.</li>
    </ul>
    <p><strong>This cannot be undone.</strong></p>
    @template.parts.confirm("Import and detach", true)
  `)
`)
