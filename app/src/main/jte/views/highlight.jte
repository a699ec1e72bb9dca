@import dev.rowkeep.engine.output.view.Highlight
@param dev.rowkeep.engine.store.table.Table table
@param Highlight.On given
@template.parts.rule(table = table, rule = given == null ? null : given.highlight().rule(given.column()), kind = "highlight", more = @`
  <input name="highlight-badge" aria-label="Highlight's badge" value="${given == null ? null : given.highlight().badge()}" placeholder="Badge, such as Few left" maxlength="40" autocomplete="off">
  <select name="highlight-colour" aria-label="Highlight's colour">@template.parts.options(options = dev.rowkeep.app.publish.ViewForm.choices(Highlight.Colour.class), value = given == null ? null : dev.rowkeep.spi.Slugs.of(given.highlight().colour()))</select>
`)
