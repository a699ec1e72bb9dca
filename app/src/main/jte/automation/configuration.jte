@param dev.rowkeep.app.web.Page page
@param String yaml
@template.settings.shell(page = page, tab = "Configuration", content = @`
  @template.parts.card(
      title = "Configuration as code",
      actions = @`<a class="button" href="/api/config" download>@template.parts.icon("download")Download</a>`,
      content = @`
    @template.parts.form(page = page, action = "/settings/configuration/review", content = @`
      <div class="field">
        <label for="yaml">YAML</label>
        <textarea id="yaml" name="yaml" class="code" rows="20" spellcheck="false" aria-describedby="yaml-help">${yaml}</textarea>
        <p class="help" id="yaml-help">Everything that is set up, with a variable in place of each secret. Edit it or paste another file. Applying adds and changes, and never removes.</p>
      </div>
      <div class="row"><button class="button primary">Review changes</button></div>
    `)
  `)
`)
