import type { Finding } from "../model.ts";
import type { Fault } from "./model.ts";

const POINTERS_IN_A_FINDING = 100;

/** A fault at the given places of the checked value, or at none. */
export function faultOf(finding: Finding, pointers: string[] = []): Fault {
  const places = pointers.length > 0 && {
    dataPointers: pointers.slice(0, POINTERS_IN_A_FINDING),
    count: pointers.length,
  };
  return { finding: { ...finding, ...places }, pointers };
}

export const isError = ({ finding }: Fault): boolean => finding.severity === "error";
