CREATE TABLE rowkeep.users (
  name TEXT PRIMARY KEY,
  role TEXT NOT NULL,
  password_hash TEXT NOT NULL
);

-- Sessions, tokens and setup links are kept as the SHA-256 of their secret.
CREATE TABLE rowkeep.sessions (
  digest TEXT PRIMARY KEY,
  user_name TEXT NOT NULL,
  expires_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE rowkeep.tokens (
  id BIGINT PRIMARY KEY,
  digest TEXT NOT NULL,
  label TEXT NOT NULL,
  role TEXT NOT NULL,
  owner TEXT NOT NULL,
  created_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE rowkeep.setup_codes (digest TEXT PRIMARY KEY);

-- Recent sign-ins that have not succeeded. The name is a digest, since people mistype passwords there.
CREATE TABLE rowkeep.sign_in_attempts (
  name_digest TEXT NOT NULL,
  address TEXT NOT NULL,
  tried_at TIMESTAMPTZ NOT NULL
);

CREATE TABLE rowkeep.workspace (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
);
