@param dev.rowkeep.engine.schedule.RunProgress progress
@template.parts.progress(label = dev.rowkeep.app.web.Labels.progress(progress), done = progress.bytes(), total = progress.bytes() < progress.totalBytes() ? progress.totalBytes() : 0)
