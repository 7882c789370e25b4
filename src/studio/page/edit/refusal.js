/** An edit that cannot be made. Its message says why, to the user. */
export class Refusal extends Error {}
