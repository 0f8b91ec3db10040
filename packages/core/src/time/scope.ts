/** Ends when any parent does, or when it is aborted itself, which also lets go of the parents. */
export function scopeWithin(...parents: AbortSignal[]): AbortController {
  const scope = new AbortController();
  for (const parent of parents) {
    if (parent.aborted) scope.abort();
    parent.addEventListener("abort", () => scope.abort(), { signal: scope.signal });
  }
  return scope;
}
