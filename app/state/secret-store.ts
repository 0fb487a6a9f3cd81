// Secrets live here, in memory, and nowhere else in the page. The rules are in `secrets.ts`, out of the first script.
import { create } from "zustand";
import type { Bound } from "../core/call/model.ts";
import type { Marks } from "../core/secrets/classify.ts";
import type { SourceOrigin } from "../core/wire/origin.ts";

type Secrets = {
  /** What the user has entered, by the origin or program that it is for. */
  bound: Record<string, Bound>;
  /** Names of environment variables that the user has marked as no secret. */
  plainVariables: string[];
  /** By the id of the source. */
  marks: Record<string, Marks>;
};

export const useSecrets = create<Secrets>(() => ({ bound: {}, plainVariables: [], marks: {} }));

/** Each origin that the proxy has opened, by its JSON. Its secrets stay masked after it has closed. */
export const openedOrigins = new Map<string, SourceOrigin>();
