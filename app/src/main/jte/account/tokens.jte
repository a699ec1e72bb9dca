@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.manage.user.Tokens
@param Page page
@param java.util.List<Tokens.Token> tokens
@param String secret
@param String base
@template.settings.shell(page = page, tab = "API tokens", content = @`
  <div id="tokens" class="stack">
    @if(!secret.isEmpty())
      <div role="status">@template.parts.banner(tone = Tone.GOOD, content = @`
        <strong>Copy this token now.</strong> It will not be shown again.<br><code id="secret">${secret}</code>
      `, actions = @`<button type="button" class="button" data-copy="secret" autofocus>Copy</button>`)</div>
    @endif
    @template.parts.card(title = "API tokens", flush = true, actions = @`
      <button type="button" class="button primary" data-open="new">@template.parts.icon("plus")New token</button>
    `, content = @`
      @if(tokens.isEmpty())
        @template.parts.empty(icon = "key", title = "No tokens yet", text = "A token lets a script or another program use Rowkeep without a password.")
      @else
        <table class="list stacks">
          <thead><tr><th scope="col">Label</th><th scope="col">Role</th><th scope="col">Made by</th><th scope="col">Made</th><th scope="col"><span class="unseen">Actions</span></th></tr></thead>
          <tbody>
          @for(var token : tokens)
            <tr>
              <th scope="row">${token.label()}</th>
              <td>${Labels.words(dev.rowkeep.spi.Slugs.of(token.role()))}</td>
              <td data-label="Made by">${token.owner()}</td>
              <td>@template.parts.time(page, token.createdAt())</td>
              <td><div class="row end"><button type="button" class="button" data-open="revoke-${token.id()}" aria-label="Revoke ${token.label()}">Revoke</button></div></td>
            </tr>
          @endfor
          </tbody>
        </table>
      @endif
    `)
    <p class="small muted">Try one with <code>curl -H "Authorization: Bearer TOKEN" ${base}/api/connections</code>. The <a href="/api/openapi.json">OpenAPI document</a> describes every route.</p>
    @template.parts.dialog(id = "new", title = "New token", content = @`
      @template.parts.form(page = page, action = "/settings/tokens", content = @`
        @template.parts.field(label = "Label", name = "label", required = true, help = "What will use it, so that you know which to revoke.")
        @template.account.role(id = "role")
        @template.parts.confirm("Create")
      `)
    `)
    @for(var token : tokens)
      @template.parts.dialog(id = "revoke-" + token.id(), title = "Revoke " + token.label() + "?", content = @`
        @template.parts.form(page = page, action = "/settings/tokens/" + token.id() + "/revoke", content = @`
          <p>Whatever uses this token is refused from now on.</p>
          @template.parts.confirm("Revoke", true)
        `)
      `)
    @endfor
  </div>
`)
