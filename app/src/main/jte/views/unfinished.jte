@param dev.rowkeep.spi.Problem problem
<header><h2>Preview</h2></header>
<div class="body" role="status">@template.parts.banner(tone = dev.rowkeep.app.web.Tone.INFO, content = @`<strong>${problem.message()}</strong> ${problem.fix()}`)</div>
