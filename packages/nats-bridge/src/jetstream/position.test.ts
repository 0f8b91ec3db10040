import { expect, test } from "vitest";
import { Position } from "./position.ts";

test.each([
  [
    "in a burst",
    { afterMs: 5, ownsStream: false },
    [{ reason: "expired", first_seq: 2, last_seq: 899 }],
  ],
  [
    "in a stream of its own",
    { afterMs: 60_000, ownsStream: true },
    [{ reason: "expired", first_seq: 2, last_seq: 899 }],
  ],
  ["at leisure among other subjects", { afterMs: 60_000, ownsStream: false }, []],
])(
  "messages that are passed over %s, with nothing said to be waiting",
  (_, { afterMs, ownsStream }, gaps) => {
    const position = Object.assign(new Position(false), { ownsStream });
    const review = (firstSeq, lastSeq, deliveries) =>
      position.review({
        stream: { firstSeq, lastSeq, createdAt: 1 },
        durable: {
          createdAt: 1,
          deliveredThrough: lastSeq,
          deliveries,
          undelivered: 0,
          unacked: 0,
        },
        isPulling: true,
        suspicions: position.closeSuspicions(),
      });
    review(0, 0, 0);

    position.received({ seq: 1, ordinal: 1, behind: 0, storedAt: 1e12 });
    position.received({ seq: 900, ordinal: 2, behind: 0, storedAt: 1e12 + afterMs });

    expect(review(900, 900, 2)).toEqual(gaps);
  },
);
