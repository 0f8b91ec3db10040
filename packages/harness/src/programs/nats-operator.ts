import { nkeys } from "nats";

interface KeyPair {
  getPublicKey(): string;
  getSeed(): Uint8Array;
  sign(input: Uint8Array): Uint8Array;
}

const UNLIMITED = { subs: -1, data: -1, payload: -1 };

export interface NkeyUser {
  publicKey: string;
  seed: string;
}

export function nkeyUser(pair: KeyPair = nkeys.createUser()): NkeyUser {
  return { publicKey: pair.getPublicKey(), seed: Buffer.from(pair.getSeed()).toString() };
}

/** A made-up operator with one account: a server's configuration, and credentials files for it. */
export class NatsOperator {
  readonly #operator: KeyPair = nkeys.createOperator();
  readonly #account: KeyPair = nkeys.createAccount();

  get config(): string {
    const limits = { ...UNLIMITED, conn: -1, leaf: -1, imports: -1, exports: -1, wildcards: true };
    const account = jwt(this.#operator, this.#account, { type: "account", limits });
    return `
      operator: "${jwt(this.#operator, this.#operator, { type: "operator" })}"
      resolver: MEMORY
      resolver_preload { ${this.#account.getPublicKey()}: "${account}" }`;
  }

  /** The text of a new user's `.creds` file. */
  credentials(): string {
    const user: KeyPair = nkeys.createUser();
    const block = (name: string, text: string) =>
      `-----BEGIN ${name}-----\n${text}\n------END ${name}------\n`;
    return [
      block("NATS USER JWT", jwt(this.#account, user, { type: "user", ...UNLIMITED })),
      block("USER NKEY SEED", nkeyUser(user).seed),
    ].join("\n");
  }
}

function jwt(issuer: KeyPair, subject: KeyPair, claims: object): string {
  const encoded = (value: object) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const body = {
    iss: issuer.getPublicKey(),
    sub: subject.getPublicKey(),
    iat: Math.floor(Date.now() / 1000),
    nats: { ...claims, version: 2 },
  };
  const signed = `${encoded({ typ: "JWT", alg: "ed25519-nkey" })}.${encoded(body)}`;
  return `${signed}.${Buffer.from(issuer.sign(Buffer.from(signed))).toString("base64url")}`;
}
