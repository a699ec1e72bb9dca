@param dev.rowkeep.app.web.Page page
@param String goal
@template.settings.shell(page = page, tab = "Workspace", content = @`
  <div class="measure">
    @template.parts.card(title = "Goal", content = @`
      @template.parts.form(page = page, action = "/settings/workspace", content = @`
        @template.account.goal(goal)
        <div class="row"><button class="button primary">Save</button></div>
      `)
    `)
  </div>
`)
