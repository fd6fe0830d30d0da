import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import "prosemirror-view/style/prosemirror.css";

const doc = schema.node("doc", null, [schema.node("paragraph", null, [schema.text("An old draft")])]);
const view = new EditorView(document.body, {
  state: EditorState.create({ doc }),
  attributes: { "aria-label": "Message" },
});

const save = document.body.appendChild(document.createElement("button"));
save.textContent = "Save";
save.onclick = () => {
  const { doc } = view.state;
  void fetch("/log", { method: "POST", body: doc.textBetween(0, doc.content.size, "\n", "\n") });
};
