CREATE TABLE rowkeep.views (
  id BIGINT PRIMARY KEY,
  table_id BIGINT NOT NULL,
  name TEXT NOT NULL UNIQUE,
  record TEXT NOT NULL
);

-- Apart from views, which a sync may update, so that unpublishing never waits for one.
CREATE TABLE rowkeep.publications (
  slug TEXT PRIMARY KEY,
  view_id BIGINT NOT NULL,
  record TEXT NOT NULL
);
