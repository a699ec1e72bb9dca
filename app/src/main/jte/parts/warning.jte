@param dev.rowkeep.app.web.Page page
@param dev.rowkeep.spi.Warning warning
@param dev.rowkeep.app.web.Tone tone = dev.rowkeep.app.web.Tone.WARN
@template.parts.banner(tone = tone, content = @`${warning.message()}`, actions = @`@template.parts.remedies(page, warning.remedies(), warning.subject())`)
