import { Wrench } from "lucide-react";
import { openFit } from "../../state/fit/request.ts";
import { Button, type ButtonProps } from "../../ui/Button.tsx";

export const FitButton = ({ sourceId, ...rest }: ButtonProps & { sourceId: string }) => (
  <Button
    icon={Wrench}
    title="Review the smallest changes that accept the replies"
    onClick={() => openFit(sourceId)}
    {...rest}
  >
    Fit the schemas
  </Button>
);
