@param dev.rowkeep.spi.Problem problem
@template.parts.banner(tone = dev.rowkeep.app.web.Tone.BAD, content = @`<strong>${problem.message()}</strong> ${problem.fix()}`)
