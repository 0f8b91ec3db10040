/** The request went out and no answer came, so it may or may not have been carried out. */
export class Unanswered extends Error {}
