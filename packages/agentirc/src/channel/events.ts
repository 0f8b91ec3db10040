import type { IncomingMessage } from "node:http";
import { createParser, type EventSourceMessage } from "eventsource-parser";

/** A line is 4000 characters. A stream whose event outgrows this is not one of ours. */
const MAX_EVENT_LENGTH = 1024 * 1024;

/** The server-sent events of a response, which is read no faster than they are taken. */
export async function* eventsIn(stream: IncomingMessage): AsyncGenerator<EventSourceMessage> {
  const events: EventSourceMessage[] = [];
  const parser = createParser({
    maxBufferSize: MAX_EVENT_LENGTH,
    onEvent: (event) => events.push(event),
    onError: (error) => stream.destroy(error),
  });
  for await (const text of stream.setEncoding("utf8")) {
    parser.feed(text);
    yield* events.splice(0);
  }
}
