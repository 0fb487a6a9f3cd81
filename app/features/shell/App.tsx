import { Toasts } from "./Toasts.tsx";

export function App() {
  return (
    <div className="flex h-dvh flex-col">
      <Toasts />
    </div>
  );
}
