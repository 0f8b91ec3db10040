const MAX_OFFERED = 8;

export interface Vocabulary {
  commands: readonly { name: string; usage: string; description: string }[];
  nicks: readonly string[];
  channels: readonly string[];
}

export interface Completion {
  /** What takes the place of the word. */
  word: string;
  label: string;
  note?: string;
}

/** The word that ends `typed`, and what it could become. A bare word is taken for a nick. */
export function complete(
  typed: string,
  { commands, nicks, channels }: Vocabulary,
): { start: number; offers: Completion[] } {
  const start = typed.search(/\S*$/);
  const word = typed.slice(start).toLowerCase();
  const plain = (text: string) => ({ word: text, label: text });
  let offers: Completion[];
  if (start === 0 && word.startsWith("/")) {
    offers = commands.map(({ name, usage, description }) => ({
      word: `/${name}`,
      label: usage,
      note: description,
    }));
  } else if (word.startsWith("#")) offers = channels.map(plain);
  else offers = nicks.map((nick) => plain(word.startsWith("@") ? `@${nick}` : nick));

  const matching = word === "" ? [] : offers.filter((offer) => offer.word.startsWith(word));
  // In a message, only a nick with @ addresses anyone.
  const addressed = (offer: Completion) =>
    typed.startsWith("/") || /^[@#]/.test(offer.word) ? offer : plain(`@${offer.word}`);
  return {
    start,
    offers: matching
      .sort((a, b) => a.word.localeCompare(b.word))
      .slice(0, MAX_OFFERED)
      .map(addressed),
  };
}
