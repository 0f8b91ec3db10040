import { connect } from "nats";

// Takes each message of one subject, and does nothing with it.

async function sink([servers, subject = ""]: string[]): Promise<void> {
  const nats = await connect({ servers });
  nats.subscribe(subject, { callback() {} });
  await nats.flush();
  console.error("ready");
}

void sink(process.argv.slice(2));
