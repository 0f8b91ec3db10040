/** Append only: a released step is never edited. */
export const MIGRATIONS = [
  `
  CREATE TABLE mailboxes (
    name TEXT PRIMARY KEY COLLATE NOCASE
  ) STRICT;

  CREATE TABLE messages (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    sender TEXT NOT NULL COLLATE NOCASE,
    in_reply_to TEXT,
    sent_at INTEGER NOT NULL,
    body TEXT NOT NULL
  ) STRICT;

  CREATE TABLE deliveries (
    seq INTEGER NOT NULL REFERENCES messages,
    recipient TEXT NOT NULL COLLATE NOCASE,
    state TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    offered_at INTEGER,
    PRIMARY KEY (seq, recipient)
  ) STRICT, WITHOUT ROWID;

  CREATE INDEX unseen_deliveries ON deliveries (recipient, seq) WHERE state IN ('stored', 'offered');
  CREATE INDEX stored_deliveries ON deliveries (recipient, bytes) WHERE state = 'stored';
  `,
];
