import type { ReactNode } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";

interface Props {
  title: string;
  role?: "dialog" | "alertdialog";
  onClose: () => void;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, role, onClose, children }: Props) {
  return (
    <ModalOverlay
      isOpen
      isDismissable
      onOpenChange={onClose}
      className="fixed inset-0 z-20 grid place-items-center bg-shade p-6"
    >
      <Modal className="w-full max-w-md rounded-2xl border bg-surface shadow-high motion-safe:animate-arrive">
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
