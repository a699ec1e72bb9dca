@import dev.rowkeep.app.web.Tone
@import dev.rowkeep.engine.manage.combine.StepReport.Part
@param dev.rowkeep.engine.manage.combine.StepReport report
@if(report.about(Part.NAME_ERROR) != null)<p class="bad toned" data-wrong="name">${report.about(Part.NAME_ERROR)}</p>@endif
@if(report.about(Part.ERROR) != null)<p class="bad toned" data-wrong="formula">${report.about(Part.ERROR)}</p>@endif
@if(report.about(Part.RESULT) != null)
  @template.parts.banner(tone = report.about(Part.GAPS) == null ? Tone.GOOD : Tone.INFO, content = @`<strong>${report.about(Part.RESULT)}</strong> ${report.about(Part.GAPS)}`)
@endif
