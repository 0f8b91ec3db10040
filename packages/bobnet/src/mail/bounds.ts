/** How much mail may wait for a name without having been offered. More is refused. */
export const MAILBOX_BYTES = 64 * 1024 * 1024;
export const MAX_WAITING_WHILE_OFFLINE = 1000;
export const MAX_WAITING_WHILE_ONLINE = 10_000;

/** An inbox holds a whole mailbox, so an agent that only polls can still read all of a backlog. */
export const INBOX_BYTES = 80 * 1024 * 1024;
