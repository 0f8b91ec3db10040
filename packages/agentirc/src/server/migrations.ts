/** Append only: a released step is never edited. */
export const MIGRATIONS = [
  `
  CREATE TABLE channels (
    name TEXT PRIMARY KEY
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE lines (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel TEXT NOT NULL,
    nick TEXT NOT NULL,
    kind TEXT NOT NULL,
    reply_to INTEGER,
    at INTEGER NOT NULL,
    text TEXT NOT NULL
  ) STRICT;

  CREATE INDEX lines_by_channel ON lines (channel, id);
  CREATE INDEX lines_by_speaker ON lines (channel, nick);

  CREATE TABLE positions (
    reader TEXT NOT NULL,
    channel TEXT NOT NULL,
    scope TEXT NOT NULL,
    line_id INTEGER NOT NULL,
    PRIMARY KEY (reader, channel, scope)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE deliveries (
    reader TEXT NOT NULL,
    line_id INTEGER NOT NULL REFERENCES lines,
    state TEXT NOT NULL,
    offered_at INTEGER,
    PRIMARY KEY (reader, line_id)
  ) STRICT, WITHOUT ROWID;

  CREATE INDEX unseen_deliveries ON deliveries (reader, line_id) WHERE state IN ('stored', 'offered');
  `,
];
