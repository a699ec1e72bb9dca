@import dev.rowkeep.app.web.*
@param dev.rowkeep.spi.Problem problem
@template.parts.banner(tone = Tone.BAD, content = @`<strong>${problem.message()}</strong> ${Wording.forPage(problem.fix())}`)
