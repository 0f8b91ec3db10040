import { GroupCommit } from "@partyline/core/storage/group-commit";
import { openDatabase } from "@partyline/core/storage/open-database";
import { Sql } from "@partyline/core/storage/sql";
import Database from "better-sqlite3";
import { Deliveries } from "../mail/deliveries.ts";
import { Messages } from "../mail/messages.ts";
import { Mailboxes } from "../peers/mailboxes.ts";
import { MIGRATIONS } from "./migrations.ts";

/** All that BobNet keeps. Only the daemon opens it, and every change goes through `commits`. */
export class Store {
  readonly sql: Sql;
  readonly commits: GroupCommit;
  readonly mailboxes: Mailboxes;
  readonly messages: Messages;
  readonly deliveries: Deliveries;
  readonly #db: Database.Database;

  constructor(path: string) {
    const db = openDatabase(Database, path, MIGRATIONS, { checkWhole: true });
    this.#db = db;
    this.sql = new Sql(db);
    this.commits = new GroupCommit(db);
    this.mailboxes = new Mailboxes(this.sql);
    this.messages = new Messages(this.sql);
    this.deliveries = new Deliveries(this.sql);
  }

  get isOpen(): boolean {
    return this.#db.open;
  }

  close(): void {
    this.commits.flush();
    this.#db.close();
  }
}
