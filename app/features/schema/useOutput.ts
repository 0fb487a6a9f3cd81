import { useEffect, useMemo, useRef } from "react";
import { refKey, type SchemaRef } from "../../core/explore/names.ts";
import type { Output, Tool } from "../../core/model.ts";
import { selectOutput } from "../../core/sources/select-output.ts";
import { useMappedSchema } from "../../state/project/mapping.ts";
import { type LinkedReply, useLink } from "../../state/view/link.ts";
import { refine, useSelection } from "../../state/view/selection.ts";
import { replyTo, useValueReveals } from "./useReplyLink.ts";

export type ShownOutput = {
  output?: Output;
  /** Names the output, whether or not it has a schema. */
  own: SchemaRef;
  /** The schema that describes it: its own, or one borrowed from another source. */
  subject?: SchemaRef;
  /** The reply on screen, when it was held to this output. */
  reply?: LinkedReply;
};

/** The output that the user chose, or else that of the reply on screen, or else the first success. */
export function useOutput(sourceId: string, tool: Tool): ShownOutput {
  const status = useSelection((selection) => selection.status);
  const mediaType = useSelection((selection) => selection.mediaType);
  const reply = useLink((link) => replyTo(link.reply, sourceId, { tool: tool.id }));
  const answered =
    reply && (reply.status !== undefined || tool.kind !== "http")
      ? selectOutput(tool, reply.status, reply.mediaType)
      : undefined;
  const chosen = status === undefined ? undefined : selectOutput(tool, status, mediaType);
  const output = chosen ?? answered ?? selectOutput(tool);

  useFollowing(answered);

  const borrowed = useMappedSchema(sourceId, tool.id);
  const refTo = (which: Output | undefined): SchemaRef => ({
    sourceId,
    selector: { tool: tool.id, side: "output", status: which?.status, mediaType: which?.mediaType },
  });
  const schemaOf = (which: Output | undefined) =>
    (which?.schema ?? which?.itemSchema) === undefined ? borrowed : refTo(which);

  useValueReveals(reply, useSteady(answered && schemaOf(answered)));
  return {
    output,
    own: refTo(output),
    subject: useSteady(schemaOf(output)),
    reply: answered === output ? reply : undefined,
  };
}

/** A reply with another status than the one before it brings its own schema, whatever was chosen for that one. */
function useFollowing(answered: Output | undefined): void {
  const status = answered?.status;
  const last = useRef(status);
  useEffect(() => {
    if (status === undefined) return;
    const { tab = "output" } = useSelection.getState();
    const hasChanged = last.current !== undefined && last.current !== status;
    if (hasChanged && tab === "output") refine({ status: undefined, mediaType: undefined, field: undefined });
    last.current = status;
  }, [status]);
}

function useSteady(ref: SchemaRef | undefined): SchemaRef | undefined {
  // biome-ignore lint/correctness/useExhaustiveDependencies: equal keys name the same schema
  return useMemo(() => ref, [ref && refKey(ref)]);
}
