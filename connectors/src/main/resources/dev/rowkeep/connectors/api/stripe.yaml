url: https://api.stripe.com/v1
form:
  bearer:
    label: Secret key
    example: sk_live_… or rk_live_…
    help: In the Stripe Dashboard, under Developers and then API keys. A restricted key that may only read is enough.
help: Give a Stripe secret key, or a restricted key that may read these objects and Events.
header:
  Stripe-Version: 2026-09-30.endive
# A sandbox, and each endpoint, allows 25 a second.
rate: 20/s
query: {limit: 100}
records: data
paging: last-record
page-param: starting_after
more: has_more
key: id
cursor: created
sparse: true
whole: [metadata, "*.metadata"]
skip-if: deleted
# This filter finds new objects only. The events tell of edits.
changes:
  query: {"created[gte]": "{since-unix}"}
events:
  path: events
  query: {limit: 100, "created[gte]": "{since-unix}"}
  id: data.object.id
  # Stripe keeps 30 days; one is spared for the read itself.
  keeps: 29d
streams:
  customers:
    deletes: true
    events:
      query: {"types[]": [customer.created, customer.updated]}
  charges:
    volatile: receipt_url
    events:
      query: {type: "charge.*"}
      # Events about a refund or a dispute change its charge too.
      id: [data.object.charge, data.object.id]
  invoices:
    deletes: true
    drop: lines
    volatile: [hosted_invoice_url, invoice_pdf]
    events:
      query: {type: "invoice.*"}
  invoice_lines:
    path: invoices
    key: [invoice, id]
    cursor: invoice_created
    deletes: true
    nested:
      list: lines
      path: invoices/{id}/lines
      query: {limit: 100}
      copy: {invoice: id, invoice_created: created}
    events:
      query: {type: "invoice.*"}
  subscriptions:
    query: {status: all}
    drop: items
    events:
      query: {type: "customer.subscription.*"}
  subscription_items:
    path: subscriptions
    query: {status: all}
    deletes: true
    nested:
      list: items
      path: subscription_items
      query: {limit: 100, subscription: "{id}"}
      copy: {subscription: id}
    events:
      query: {type: "customer.subscription.*"}
  products:
    deletes: true
    events:
      query: {type: "product.*"}
  prices:
    # Archived prices are listed only when asked for.
    each: {active: [true, false]}
    deletes: true
    events:
      query: {type: "price.*"}
  refunds:
    events:
      query: {"types[]": [refund.created, refund.updated, refund.failed, charge.refund.updated]}
  payouts:
    events:
      query: {type: "payout.*"}
  balance_transactions:
    # No event says that one has gone from pending to available, so recent ones are read again.
    events: false
    look-back: 30d
