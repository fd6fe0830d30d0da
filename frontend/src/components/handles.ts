/** What stands for a secret in a goal. Its one group is the whole handle. */
export const handle = /\b(SECRET_\d+)\b/;

export const withDots = (text: string) => text.replace(new RegExp(handle, "g"), "••••••••");
