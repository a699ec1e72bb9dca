<%-- Ends without a line break, as parts/time.jte does. --%>
@param dev.rowkeep.app.web.Page page
@param dev.rowkeep.engine.schedule.Timing timing
@param String kind = ""
@if(timing.follows())as changes come@elseif(timing.nextSync() != null && timing.nextSync().isBefore(page.now()))due now@else@template.parts.time(page = page, at = timing.nextSync(), otherwise = timing.paused() != null ? "Paused" : kind.equals("sql") ? "When its tables change" : "When you ask")@endif