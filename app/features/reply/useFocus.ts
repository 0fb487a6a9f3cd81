import { useCallback, useEffect, useState } from "react";
import type { Focus, Step } from "../../core/reply/model.ts";
import { revealInSchema, useLink } from "../../state/view/link.ts";
import { notifyError } from "../../state/view/notices.ts";
import type { Judged } from "./useJudged.ts";

/** The view that the user chose a place in has no need to scroll to it. */
export type Chosen = Focus & { by: "verdict" | "finding" | "value" | "schema" };

/** The one place that the findings, the reply and the schema all show. At first it is the first fault. */
export function useFocus(judged: Judged | undefined) {
  const [chosen, setChosen] = useState<{ judged: Judged; focus: Chosen }>();

  const choose = useCallback(
    (by: Chosen["by"], asked: Promise<Focus | undefined> | undefined) => {
      asked?.then((focus) => {
        if (!focus || !judged) return;
        setChosen({ judged, focus: { ...focus, by } });
        if (focus.link && (by === "finding" || by === "value")) revealInSchema(focus.link);
      }, notifyError);
    },
    [judged],
  );

  useEffect(() => {
    if (!judged) return;
    const finding = judged.summary.verdict.findings.findIndex(
      ({ severity, dataPointers }) => severity !== "info" && dataPointers?.length,
    );
    if (finding >= 0) choose("verdict", judged.ask.focusOnStep({ finding, place: 0 }));
    return useLink.subscribe(({ field }, before) => {
      if (field && field !== before.field) choose("schema", judged.ask.focusOnField(field.path, field.at));
    });
  }, [judged, choose]);

  return {
    focus: chosen?.judged === judged ? chosen?.focus : undefined,
    goToStep: (step: Step) => choose("finding", judged?.ask.focusOnStep(step)),
    goToValue: (pointer: string) => choose("value", judged?.ask.focusOnValue(pointer)),
  };
}
