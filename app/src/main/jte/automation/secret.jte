@param String title
@param String secret
@param String help
@param String next
@template.parts.dialog(id = "made", title = title, content = @`
  <div class="field">
    <label for="made-secret">Copy it now: it is not shown again</label>
    <input id="made-secret" readonly value="${secret}" aria-describedby="made-help">
    <p class="help" id="made-help">${help}</p>
  </div>
  <div class="row end">
    <button type="button" class="button" data-copy="made-secret">Copy</button>
    <a class="button primary" href="${next}">Done</a>
  </div>
`)
