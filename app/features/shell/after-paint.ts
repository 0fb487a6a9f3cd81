/** Resolves once the next frame has been drawn. */
export const afterPaint = (): Promise<void> => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
