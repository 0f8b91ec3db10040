import { hrefOf } from "../shell/route.ts";

const TOKEN = new RegExp(
  [
    /```(?:[\w+-]*\n)?(?<block>[\s\S]+?)\n?```\n?/,
    /`(?<code>[^`\n]+)`/,
    /(?<link>https?:\/\/[^\s<>"`]*(?:[^\s<>"`.,:;!?)\]']|(?<=\([\w-]{1,64})\)))/,
    /(?<![\w-])(?<mention>@[a-z][\w-]{0,15})(?![\w-])/,
    /(?<!\S)(?<channel>#[a-z][\w-]{0,31})(?![\w-])/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);

/** Spells out the characters that could reorder or hide what is around them. */
export function visible(text: string): string {
  return text.replace(
    /(?![\t\n])\p{Cc}|[\u202a-\u202e\u2066-\u2069]/gu,
    (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A person's or an agent's text. It becomes text nodes, code and links that show their address. */
export function RichText({ text: raw }: { text: string }) {
  const text = visible(raw);
  const parts = [];
  let end = 0;
  for (const { index, groups = {}, 0: whole } of text.matchAll(TOKEN)) {
    parts.push(text.slice(end, index), partOf(groups));
    end = index + whole.length;
  }
  return <bdi class="rich">{[...parts, text.slice(end)]}</bdi>;
}

function partOf({ block, code, link, mention, channel = "" }: Record<string, string | undefined>) {
  if (block) return <code class="block">{block}</code>;
  if (code) return <code>{code}</code>;
  if (link)
    return (
      <a href={link} target="_blank" rel="noopener noreferrer nofollow">
        {link}
      </a>
    );
  return mention ? <b class="mention">{mention}</b> : <a href={hrefOf(channel)}>{channel}</a>;
}
