import type { Card } from "../../api/types";

/** The title, unless it is nothing but the questions that the form below asks one by one. */
export function headingOf({ title, details }: Card): string {
  if (!details || details.length < 2) return title;
  const rest = details.reduce((left, { question }) => left.replace(question, ""), title);
  return /\p{L}/u.test(rest) ? title : `Errand has ${details.length} questions`;
}
