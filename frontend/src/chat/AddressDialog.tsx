import { useState } from "react";
import { Form } from "react-aria-components";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Field } from "../components/Field";

export function AddressDialog({ onOpen, onClose }: { onOpen: (url: string) => void; onClose: () => void }) {
  const [address, setAddress] = useState("");
  return (
    <Dialog title="Open an address" onClose={onClose}>
      <Form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          onOpen(address.trim());
          onClose();
        }}
      >
        <Field
          autoFocus
          label="Address"
          placeholder="https://example.com"
          value={address}
          onChange={setAddress}
        />
        <div className="flex justify-end gap-2">
          <Button onPress={onClose}>Cancel</Button>
          <Button type="submit" tone="primary" isDisabled={!address.trim()}>
            Open
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
