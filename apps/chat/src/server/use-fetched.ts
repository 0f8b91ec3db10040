import { useCallback, useEffect, useState } from "preact/hooks";
import { request, wordsOf } from "./api.ts";
import { isLive } from "./session.ts";

/** What a route answers: fetched now, after each reconnect, and at `reload`. */
export function useFetched<Data>(path: string) {
  const [state, setState] = useState<{ data?: Data; problem?: string }>({});
  const reload = useCallback(
    () =>
      request<Data>(path).then(
        (data) => setState({ data }),
        (error) => setState(({ data }) => ({ data, problem: wordsOf(error) })),
      ),
    [path],
  );
  const live = isLive.value;
  useEffect(() => {
    if (live) void reload();
  }, [reload, live]);
  return { ...state, reload };
}
