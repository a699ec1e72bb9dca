@param dev.rowkeep.app.web.Link link
@param String otherwise = "There is nothing to show here."
@if(link.get("q").isBlank())
  @template.parts.empty(icon = "sheet", title = "No rows", text = otherwise)
@else
  @template.parts.empty(icon = "search", title = "No rows match", text = "No shown cell contains “" + link.get("q") + "”. Try fewer letters.")
@endif
