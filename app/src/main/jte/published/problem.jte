@param dev.rowkeep.spi.Problem problem
@param String back
@param String embed
@template.published.frame(title = problem.message(), embed = embed, content = @`
  <div class="card empty">
    <span class="tile">@template.parts.icon("info")</span>
    <h1>${problem.message()}</h1>
    <p>${problem.fix()}</p>
    @if(!back.isEmpty())<div class="row"><a class="button" href="${back}">Back to the table</a></div>@endif
  </div>
`)
