/** A failure that the backend tells apart by its code. */
export class Failure extends Error {
  constructor(
    readonly code: string,
    message = "",
  ) {
    super(message);
  }
}

export interface Problem {
  code: string;
  message: string;
}

export function problemOf(error: unknown): Problem {
  return {
    code: error instanceof Failure ? error.code : "internal",
    message: error instanceof Error ? error.message : String(error),
  };
}

export type Answer = { result: unknown } | { error: Problem };

/** The methods that one side offers. Go is the only caller, and holds the other half of each type. */
export type Methods = Record<string, (params: never) => unknown>;

/** Calls a method by name, and turns whatever it throws into an answer. */
export async function answer(methods: Methods, name: string, params: unknown): Promise<Answer> {
  try {
    const method = Object.hasOwn(methods, name) ? methods[name] : undefined;
    if (!method) throw new Failure("internal", `no method ${name}`);
    return { result: (await method(params as never)) ?? null };
  } catch (error) {
    return { error: problemOf(error) };
  }
}
