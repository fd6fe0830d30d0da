import { Input, Label, TextField, type TextFieldProps } from "react-aria-components";

interface Props extends Omit<TextFieldProps, "className" | "children"> {
  label: string;
  placeholder?: string;
}

/** A labelled line of input, for names, paths and addresses. */
export function Field({ label, placeholder, ...props }: Props) {
  return (
    <TextField autoComplete="off" {...props} className="flex min-w-0 flex-1 flex-col gap-1">
      <Label className="font-medium text-muted text-xs">{label}</Label>
      <Input
        placeholder={placeholder}
        spellCheck={false}
        autoCapitalize="off"
        autoCorrect="off"
        className="input h-8"
      />
    </TextField>
  );
}
