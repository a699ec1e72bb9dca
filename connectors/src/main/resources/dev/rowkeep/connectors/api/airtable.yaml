url: https://api.airtable.com/v0
address: "{base}"
form:
  address:
    label: Base
    example: appXXXXXXXXXXXXXX
    help: Its id, which starts with app, or a link to it.
  bearer:
    label: Personal access token
    example: pat…
    help: Make one at airtable.com/create/tokens, with this base and the scopes data.records:read and schema.bases:read.
help: >-
  Check the base's id, which starts with app. Give a personal access token that has this
  base and the scopes data.records:read and schema.bases:read.
# More than 5 a second shuts the base for 30 seconds.
rate: 9/2s
rate-wait: 30s
give-up-on: PUBLIC_API_BILLING_LIMIT_EXCEEDED
streams-from:
  path: meta/bases/{base}/tables
  records: tables
# By ids, so that renaming a table or a field during a read loses nothing.
path: "{base}/{stream.id}"
query: {pageSize: 100, returnFieldsByFieldId: true}
records: records
paging: token
next: offset
page-param: offset
restart-on: LIST_RECORDS_ITERATOR_NOT_AVAILABLE
key: id
deletes: true
# An attachment's addresses expire, and differ on each read.
drop-beside: {filename: [url, thumbnails]}
changes:
  query:
    filterByFormula: "OR(IS_AFTER(LAST_MODIFIED_TIME(), '{since}'), IS_AFTER(CREATED_TIME(), '{since}'))"
# That filter misses a formula, lookup or rollup that changes by itself.
refresh: 1d
columns:
  list: fields
  id: id
  values: fields
  ask: "fields[]"
  own: {id: text, createdTime: timestamptz}
  absent: {checkbox: false}
  types:
    singleLineText: text
    multilineText: text
    richText: text
    email: text
    phoneNumber: text
    singleSelect: text
    url: link
    checkbox: boolean
    date: date
    dateTime: timestamptz
    multipleSelects: json
    multipleRecordLinks: json
    multipleLookupValues: json
    multipleAttachments: json
    multipleCollaborators: json
    singleCollaborator: json
    createdBy: json
    lastModifiedBy: json
    barcode: json
    button: json
    aiText: json
