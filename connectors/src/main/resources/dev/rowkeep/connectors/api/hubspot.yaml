url: https://api.hubapi.com
form:
  bearer:
    label: Service key
    help: In HubSpot, under Development and then Keys. It needs to read contacts, companies, deals and tickets.
help: >-
  Give a HubSpot Service Key with the scopes crm.objects.contacts.read,
  crm.objects.companies.read, crm.objects.deals.read, crm.objects.tickets.read and
  crm.schemas.tickets.read, or turn off the streams that it lacks.
# The smallest plans allow 10 a second. Search allows 5, and is at most every other request.
rate: 9/s
give-up-on: '"DAILY"'
path: crm/v3/objects/{stream}
query: {limit: 100, archived: false}
records: results
paging: token
next: paging.next.after
page-param: after
key: id
cursor: hs_lastmodifieddate
deletes: true
sparse: true
volatile: hs_time_in_*
# A calculated property changes without moving the record's modified date.
refresh: 1d
columns:
  path: crm/v3/properties/{stream}
  values: properties
  own: {id: text, createdAt: timestamptz, updatedAt: timestamptz}
  types: {string: text, enumeration: text, phone_number: text, bool: boolean, date: date, datetime: timestamptz}
# Hundreds of property names fit neither in an address nor in a search, so lists only supply ids.
details:
  path: crm/v3/objects/{stream}/batch/read
  body: {inputs: "{keys}", properties: "{columns}"}
  # Asking for over 1,000 at once can fail.
  split: properties
  gone: OBJECT_NOT_FOUND
# A search ends at 10,000 results, so each page is a new search for the ids above the last.
changes:
  path: crm/v3/objects/{stream}/search
  body:
    limit: 200
    properties: [hs_object_id]
    sorts: [{propertyName: hs_object_id, direction: ASCENDING}]
    filterGroups:
      - filters:
          - {propertyName: hs_object_id, operator: GT, value: "0"}
          - {propertyName: "{cursor}", operator: GTE, value: "{since-unix-ms}"}
  paging: last-record
  next: id
  page-param: filterGroups.0.filters.0.value
streams:
  contacts:
    cursor: lastmodifieddate
  companies:
  deals:
  tickets:
