@import dev.rowkeep.app.web.*
@import dev.rowkeep.engine.base.text.Words
@param Page page
@param TablePlace table
@param dev.rowkeep.engine.sync.HistoryRules rules
@param dev.rowkeep.engine.schedule.alert.Channel webhook
<div class="stack measure">
  @template.parts.card(title = "Keeping and approval", content = @`
    @template.parts.form(page = page, action = table.url() + "/policy", content = @`
      @template.parts.field(label = "Days to keep history", name = "days", type = "number", value = "" + rules.keepDays(), required = true, help = "Fewer days deletes the older history at once. Orphaned rows are never removed by age.")
      @template.parts.version(FormVersion.of(rules, table.stream().guard()))
      <label class="check" id="guard"><input type="checkbox" name="guard" checked="${table.stream().guard()}">Hold a sync that looks like a bad read, such as one that removes most rows</label>
      <label class="check"><input type="checkbox" name="approve-all" checked="${rules.approveAll()}">Ask for approval of every sync</label>
      <div class="row end"><button class="button primary">Save</button></div>
    `)
  `)
  @template.parts.card(title = "Webhook", content = @`
    @if(webhook == null)
      <form class="stack" hx-post="${table.url()}/webhook" hx-target="#dialog" hx-sync="this:drop">
        @template.parts.csrf(page)
        <div data-problem role="alert"></div>
        @template.parts.field(label = "Address", name = "address", type = "url", required = true, placeholder = "https://", help = "It gets a signed call after each run that changes this table.")
        <div class="row end"><button class="button">Add webhook</button></div>
      </form>
    @else
      <div class="row spread">
        <p class="grow">Each run that changes this table is announced to ${webhook.host()}.</p>
        @template.parts.action(page = page, action = table.url() + "/webhook/remove", label = "Remove webhook", look = "small")
      </div>
      @if(webhook.problem() != null)@template.parts.problem(page, webhook.problem())@endif
    @endif
  `)
  !{long orphans = table.stream().orphaned();}
  @template.parts.card(title = "Purging", content = @`
    <div class="row spread">
      <p class="muted grow">@if(orphans > 0)${Words.count(orphans, "row")} that the source no longer sends, and any deleted rows in the history.@else Deleted rows stay in the history until it expires.@endif</p>
      <button type="button" class="button danger" data-open="purge">${orphans > 0 ? "Purge orphans" : "Purge deleted rows"}</button>
    </div>
    <div class="row spread">
      <p class="muted grow">Columns that the source no longer sends keep their values.</p>
      <button type="button" class="button" hx-get="${table.url()}/missing" hx-target="#dialog">See missing columns</button>
    </div>
  `)
  @template.history.purge(page, table.url() + "/purge", "every orphaned or deleted row")
</div>
