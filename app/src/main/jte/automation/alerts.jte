@import dev.rowkeep.app.server.Responses
@import dev.rowkeep.app.web.Tone
@param dev.rowkeep.app.web.Page page
@param java.util.List<dev.rowkeep.engine.schedule.alert.Channel> channels
@template.settings.shell(page = page, tab = "Alerts", content = @`
  @template.parts.card(title = "Alert channels", flush = true, actions = @`
    <button type="button" class="button" data-open="add-email">Add email</button>
    <button type="button" class="button" data-open="add-slack">Add Slack</button>
    <button type="button" class="button" data-open="add-webhook">Add webhook</button>
  `, content = @`
    @if(channels.isEmpty())
      @template.parts.empty("alert", "Nobody is told yet", "Add a channel to hear once when a sync fails, is held or misses a column, and once when it recovers.")
    @else
      <table class="list stacks">
        <thead><tr><th>Name</th><th>Sends to</th><th>Status</th><th><span class="unseen">Actions</span></th></tr></thead>
        <tbody>
        @for(var channel : channels)
          !{var base = "/settings/alerts/" + Responses.escape(channel.name());}
          <tr>
            <td><strong>${channel.name()}</strong></td>
            <td data-label="Sends to">${channel.destination()}</td>
            <td data-label="Status">
              @if(channel.problem() == null)
                @template.parts.chip(Tone.GOOD, "On")
              @else
                @template.parts.chip(Tone.BAD, channel.on() ? "Failing" : "Off until a test gets through")
                <p class="help">${channel.problem().message()} ${channel.problem().fix()}</p>
              @endif
            </td>
            <td><div class="row end">
              @template.parts.action(page, base + "/test", "Send test", "small")
              @template.parts.askFirst(page = page, id = "remove-" + channels.indexOf(channel), action = base + "/remove", label = "Remove", look = "small danger", question = "Remove " + channel.name() + "?", consequence = "It gets no more alerts, and its address and secret are deleted.")
            </div></td>
          </tr>
        @endfor
        </tbody>
      </table>
    @endif
  `)
  @template.automation.channel(page = page, kind = "email", title = "Add email", fields = @`
    @template.parts.field(label = "Mail server", name = "address", id = "email-address", required = true, placeholder = "mail.example.com:587", help = "Its name and port, as your email provider gives them.")
    @template.parts.field(label = "User", name = "user")
    @template.parts.field(label = "Password", name = "secret", type = "password", autocomplete = "new-password")
    @template.parts.field(label = "From", name = "from", required = true)
    @template.parts.field(label = "To", name = "to", required = true, help = "Put commas between several addresses.")
  `)
  @template.automation.channel(page = page, kind = "slack", title = "Add Slack", fields = @`
    @template.parts.field(label = "Incoming webhook URL", name = "address", id = "slack-address", type = "url", required = true, help = "From Slack, or any chat tool that takes Slack's format. It is stored encrypted.")
  `)
  @template.automation.channel(page = page, kind = "webhook", title = "Add webhook", fields = @`
    @template.parts.field(label = "URL", name = "address", id = "webhook-address", type = "url", required = true, help = "It gets JSON, signed with a secret that is shown next.")
  `)
`)
