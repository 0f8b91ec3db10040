import { Refusal, type RefusalCode } from "@partyline/core/tools/refusal";
import type { Context } from "hono";
import { bodyLimit } from "hono/body-limit";
import { createMiddleware } from "hono/factory";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Caller } from "../tokens/token.ts";
import type { TokensFile } from "../tokens/tokens-file.ts";

const MAX_BODY_BYTES = 64 * 1024;

export interface Authenticated {
  Variables: { caller: Caller };
}

const STATUSES: Partial<Record<RefusalCode, ContentfulStatusCode>> = {
  bad_arguments: 400,
  bad_input: 400,
  unauthorized: 401,
  forbidden: 403,
  token_in_use: 409,
  too_large: 413,
  storage_failed: 507,
};

export function refuse(c: Context, refusal: Refusal): Response {
  if (refusal.code === "unauthorized") c.header("WWW-Authenticate", 'Bearer realm="agentirc"');
  return c.json({ error: String(refusal), refusal }, STATUSES[refusal.code] ?? 500);
}

export const safeHeaders = createMiddleware(async (c, next) => {
  c.header("X-Content-Type-Options", "nosniff");
  c.header("X-Frame-Options", "DENY");
  c.header("Referrer-Policy", "no-referrer");
  c.header("Cache-Control", "no-store");
  await next();
});

/** A browser adds Basic credentials by itself, so another site's page could post as its user. */
export const sameOrigin = createMiddleware(async (c, next) => {
  const origin = c.req.header("Origin");
  if (origin !== undefined && origin.replace(/^https?:\/\//, "") !== c.req.header("Host")) {
    throw new Refusal(
      "forbidden",
      "The request comes from another site.",
      "Send it without an Origin.",
    );
  }
  await next();
});

export const boundedBody = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError() {
    throw new Refusal("too_large", "The request is over 64 KiB.", "Send less at a time.");
  },
});

export function withToken(tokens: TokensFile) {
  return createMiddleware<Authenticated>(async (c, next) => {
    const caller = tokens.callerFor(tokenIn(c.req.header("Authorization")));
    if (!caller) {
      throw new Refusal(
        "unauthorized",
        "The server does not know this token.",
        "Make one with agentirc token, in the tokens file that the server reads.",
      );
    }
    c.set("caller", caller);
    await next();
  });
}

/** A bearer token, or the password of Basic authentication. */
function tokenIn(authorization = ""): string {
  const [, scheme, value = ""] = /^(bearer|basic) +(.+)$/i.exec(authorization) ?? [];
  if (scheme?.toLowerCase() !== "basic") return value;
  const credentials = Buffer.from(value, "base64").toString("utf8");
  return credentials.slice(credentials.indexOf(":") + 1);
}
