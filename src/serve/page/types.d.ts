// The page's own types. `server.d.ts` has those of the server.

type Query = Record<string, string | number | boolean | null | undefined>;
interface Tag { type: unknown }
type Child = Tag | string | number | false | null | undefined | Child[];
type Attributes = Record<string, unknown>;
type Standing = Pick<Sheet, "verdict"> & { warnings?: number };

/** Gives a value to the server, and says why it was refused, if it was. */
type Enter = (value: string, seen: string) => Promise<Problem[]>;

/** The creature, or one of its parts. `id` stays the same for as long as the page shows it. */
interface Spot { creature: Address; id: string; names: string[] }
