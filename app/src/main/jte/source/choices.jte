<%-- What is decided for one file or tab before its first import. --%>
@import dev.rowkeep.app.web.KeyForm
@param dev.rowkeep.engine.sync.plan.Sample sample
@param String suffix
@if(!sample.columns().isEmpty())
  @template.source.key(KeyForm.of(dev.rowkeep.engine.store.table.Table.unborn(0, ""), sample.columns(), sample.keys(), java.util.List.of()), suffix)
  @template.source.privacy(sample.columns(), suffix)
@endif
