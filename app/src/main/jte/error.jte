@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.spi.Problem problem
@template.layout(page = page, title = "That did not work", content = @`
  <div class="card empty">
    <span class="tile">@template.parts.icon("alert")</span>
    <h1>That did not work</h1>
    <p>${problem.message()} ${problem.fix()}</p>
    <div class="row">@template.parts.remedies(page, problem.remedies(), problem.subject())<a class="button" href="/">Back to connections</a></div>
  </div>
`)
