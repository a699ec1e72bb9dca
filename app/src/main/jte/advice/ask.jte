@param dev.rowkeep.app.web.Page page
@param String url
@param String goal
@param String model
@template.parts.dialog(id = "advice", title = "What should I sync?", wide = true, content = @`
  <form class="stack" hx-post="${url}" hx-target="#advice-answer" hx-sync="this:drop">
    @template.parts.csrf(page)
    <div data-problem role="alert"></div>
    <div class="field">
      <label for="advice-goal">What do you want the data for?</label>
      <textarea id="advice-goal" name="goal" rows="2" placeholder="Monthly revenue by customer" aria-describedby="advice-help" autofocus>${goal}</textarea>
      <p class="help" id="advice-help">@if(model.isEmpty())Nothing leaves this server.@else This and the streams' names, types and counts go to the model ${model}. Rows never do.@endif</p>
    </div>
    <div class="row"><button class="button">Advise me</button></div>
    <div class="busy-inside">@template.parts.progress(label = "Looking at the streams…")</div>
  </form>
  <div id="advice-answer" class="stack" aria-live="polite"></div>
`)
