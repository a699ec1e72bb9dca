@param dev.rowkeep.app.web.Tone tone
@param String text
@param String icon = null
<span class="chip ${tone.css()}${icon == null ? " dot" : ""}">@if(icon != null)@template.parts.icon(icon)@endif${text}</span>
