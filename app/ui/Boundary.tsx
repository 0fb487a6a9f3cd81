import { TriangleAlert } from "lucide-react";
import { Component, type ReactNode, Suspense } from "react";
import { messageOf } from "../core/problem.ts";
import { Button } from "./Button.tsx";
import { EmptyState } from "./EmptyState.tsx";

type Props = {
  /** A new value clears the error. */ resetKey?: unknown;
  onFailure?: (message: string) => void;
  children: ReactNode;
};
type State = { failure?: string; resetKey?: unknown };

/** Keeps a part that fails, or whose code is still on its way, from taking the rest of the page with it. */
export class Boundary extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { failure: messageOf(error) };
  }

  static getDerivedStateFromProps({ resetKey }: Props, state: State): State | null {
    return resetKey === state.resetKey ? null : { failure: undefined, resetKey };
  }

  override componentDidCatch(error: unknown) {
    this.props.onFailure?.(messageOf(error));
  }

  override render() {
    if (this.state.failure === undefined) return <Suspense>{this.props.children}</Suspense>;
    return (
      <div role="alert" className="flex min-h-0 flex-1">
        <EmptyState
          icon={TriangleAlert}
          title="This part could not be shown"
          action={
            <>
              <Button onClick={() => this.setState({ failure: undefined })}>Try again</Button>
              <Button onClick={() => location.reload()}>Reload the page</Button>
            </>
          }
        >
          {this.state.failure}
        </EmptyState>
      </div>
    );
  }
}
