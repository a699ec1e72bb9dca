@param dev.rowkeep.app.web.Flash message
@template.parts.banner(tone = message.tone(), content = @`${message.text()}`)
