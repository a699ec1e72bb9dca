@param dev.rowkeep.app.web.Page page
@param dev.rowkeep.engine.schedule.Timing timing
@if(timing.nextSync() == null)It is tried again only when someone asks.@elseif(timing.follows())It is tried again by itself.@else The next try is @template.sync.next(page, timing).@endif
