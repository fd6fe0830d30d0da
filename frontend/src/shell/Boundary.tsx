import { Component, type ReactNode } from "react";
import { Failure } from "../components/Notice";

/** Keeps a fault in a view from leaving the window blank. */
export class Boundary extends Component<{ children: ReactNode }, { fault?: Error }> {
  override state: { fault?: Error } = {};

  static getDerivedStateFromError(fault: Error) {
    return { fault };
  }

  override render() {
    const { fault } = this.state;
    if (!fault) return this.props.children;
    const error = new Error(`The window ran into a fault (${fault.message}). Runs go on without it.`);
    return (
      <div className="column py-9">
        <Failure error={error} retry={() => location.reload()} />
      </div>
    );
  }
}
