// The page script: facts and primitives for one document. It decides nothing.
import { answer, Failure, type Methods, problemOf } from "../failure";
import { aim, landed, throughFrame } from "./aim";
import { collect } from "./collect";
import { fill, holds } from "./fields";
import { sends } from "./forms";
import { pulse, rest, watch } from "./pulse";
import { doc, elementOf } from "./registry";
import { click } from "./synthetic";

const primitives: Methods = {
  collect,
  watch,
  pulse,
  rest,
  aim,
  landed,
  throughFrame,
  fill,
  holds,
  sends,
  click: ({ id }: { id: number }) => click(elementOf(id)),
  // Marionette knows tabs by other names than the extension does. A mark that both can see ties the two.
  mark: ({ mark }: { mark: string }) => {
    if (mark) document.documentElement.setAttribute("data-errand", mark);
    else document.documentElement.removeAttribute("data-errand");
  },
};

// Two calls that both find no script inject it twice.
const world = globalThis as { errandListens?: boolean };
if (!world.errandListens) {
  world.errandListens = true;
  chrome.runtime.onMessage.addListener((message: { doc?: string; op: string; args: unknown }, _sender, reply) => {
    if (message.doc && message.doc !== doc) reply({ error: problemOf(new Failure("stale")) });
    else void answer(primitives, message.op, message.args).then(reply);
    return true;
  });
}
