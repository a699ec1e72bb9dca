@import dev.rowkeep.app.web.*
@param Page page
@param dev.rowkeep.spi.Problem problem
@template.parts.banner(tone = Tone.BAD, content = @`<strong>${problem.message()}</strong> ${problem.fix()}`, actions = @`@template.parts.remedies(page, problem.remedies(), problem.subject())`)
