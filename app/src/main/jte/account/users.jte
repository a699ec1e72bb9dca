@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.manage.user.User
@import dev.rowkeep.spi.Slugs
@param Page page
@param java.util.List<User> users
@template.settings.shell(page = page, tab = "Users", content = @`
  @template.parts.card(title = "Users", flush = true, actions = @`
    <button type="button" class="button primary" data-open="add">@template.parts.icon("plus")Add a user</button>
  `, content = @`
    <table class="list stacks">
      <thead><tr><th scope="col">Name</th><th scope="col">Role</th><th scope="col"><span class="unseen">Actions</span></th></tr></thead>
      <tbody>
      @for(int i = 0; i < users.size(); i++)
        !{var user = users.get(i);}
        <tr>
          <th scope="row">${user.name()}@if(user.name().equals(page.user())) <span class="muted">(you)</span>@endif</th>
          <td>${Labels.words(Slugs.of(user.role()))}</td>
          <td><div class="row end">
            <button type="button" class="button" data-open="edit-${i}" aria-label="Edit ${user.name()}">Edit</button>
            <button type="button" class="button" data-open="remove-${i}" aria-label="Remove ${user.name()}">Remove</button>
          </div></td>
        </tr>
      @endfor
      </tbody>
    </table>
  `)
  @template.parts.dialog(id = "add", title = "Add a user", content = @`
    @template.parts.form(page = page, action = "/settings/users", content = @`
      @template.parts.field(label = "Name or email", name = "name", required = true)
      @template.account.newPassword()
      @template.account.role(id = "role")
      @template.parts.confirm("Add")
    `)
  `)
  @for(int i = 0; i < users.size(); i++)
    !{var user = users.get(i); var number = i; var path = "/settings/users/" + dev.rowkeep.app.server.Responses.escape(user.name());}
    @template.parts.dialog(id = "edit-" + number, title = "Edit " + user.name(), content = @`
      @template.parts.form(page = page, action = path, content = @`
        @template.account.role(id = "role-" + number, value = Slugs.of(user.role()))
        @template.parts.field(label = "New password", name = "password", id = "password-" + number, type = "password", autocomplete = "new-password", help = "Leave it empty to keep the password. A new one signs them out.")
        @template.parts.confirm("Save")
      `)
    `)
    @template.parts.dialog(id = "remove-" + number, title = "Remove " + user.name() + "?", content = @`
      @template.parts.form(page = page, action = path + "/remove", content = @`
        <p>They are signed out at once, and the API tokens that they made stop working.</p>
        @template.parts.confirm("Remove", true)
      `)
    `)
  @endfor
`)
