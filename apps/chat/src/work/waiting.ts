import { computed } from "@preact/signals";
import { openRooms } from "../rooms/rooms.ts";
import { board } from "../server/session.ts";

/** The open asks and prompts, and the unread lines that are for this person. */
export const waitingCount = computed(() =>
  openRooms.value.reduce(
    (sum, { toYou }) => sum + toYou.value,
    board.value.asks.length + board.value.prompts.length,
  ),
);
