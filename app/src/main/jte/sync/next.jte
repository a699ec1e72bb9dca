<%-- Ends without a line break, as parts/time.jte does. --%>
@param dev.rowkeep.app.web.Page page
@param dev.rowkeep.engine.schedule.Timing timing
@if(timing.follows())as changes come@elseif(timing.nextSync() != null && timing.nextSync().isBefore(page.now()))due now@else@template.parts.time(page = page, at = timing.nextSync(), otherwise = timing.paused() == null ? "When you ask" : "Paused")@endif