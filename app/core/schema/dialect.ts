/** JSON Schema's drafts, in rising order. */
export type Draft = 4 | 6 | 7 | 2019 | 2020;

/** How the schemas of one kind of source are read. */
export type Reading = {
  /** The draft of a schema that declares none. */
  draft: Draft;
  /**
   * `openapi` reads what the author meant: `nullable` counts, every keyword of every draft counts, and harmless slips
   * are repaired. `strict` reads exactly what the draft says. The two between forgive the forms of older drafts,
   * when the schema declares no draft: those of draft-07, or of any.
   */
  manner: "openapi" | "any-draft" | "draft-07" | "strict";
};

export const draftName = (draft: Draft): string =>
  ({ 4: "draft-04", 6: "draft-06", 7: "draft-07", 2019: "2019-09", 2020: "2020-12" })[draft];

const KNOWN: [RegExp, Draft][] = [
  [/^https?:\/\/json-schema\.org\/draft-0[45]\/(hyper-)?schema#?$/, 4],
  [/^https?:\/\/json-schema\.org\/draft-06\/(hyper-)?schema#?$/, 6],
  [/^https?:\/\/json-schema\.org\/draft-07\/(hyper-)?schema#?$/, 7],
  [/^https?:\/\/json-schema\.org\/draft\/2019-09\/(hyper-)?schema#?$/, 2019],
  [/^https?:\/\/json-schema\.org\/(draft\/2020-12\/)?schema#?$/, 2020],
  [/^https:\/\/spec\.openapis\.org\/oas\/3\.\d+\/dialect\//, 2020],
];

/** The draft that a `$schema` names, if it is one that Outshape reads. */
export const draftOf = (uri: string): Draft | undefined => KNOWN.find(([form]) => form.test(uri))?.[1];
