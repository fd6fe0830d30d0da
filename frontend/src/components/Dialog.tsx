import type { ReactNode } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";

interface Props {
  title: string;
  role?: "dialog" | "alertdialog";
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, role, wide, onClose, children }: Props) {
  return (
    <ModalOverlay
      isOpen
      isDismissable
      onOpenChange={onClose}
      className="fixed inset-0 z-20 grid place-items-center bg-shade p-6"
    >
      <Modal
        className={`max-h-[calc(100dvh-3rem)] w-full animate-arrive overflow-y-auto rounded-2xl border bg-surface shadow-high ${wide ? "max-w-2xl" : "max-w-md"}`}
      >
        <AriaDialog role={role} className="flex flex-col gap-3 p-5 outline-none">
          <Heading slot="title" className="font-semibold text-lg">
            {title}
          </Heading>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
