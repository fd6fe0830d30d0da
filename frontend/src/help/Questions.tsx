import { Fold } from "../components/Fold";
import { Group } from "../components/Rows";

interface Question {
  question: string;
  answer: string[];
  /** Where to go on, as a place in the window. */
  link?: { name: string; place: string };
}

const questions: Question[] = [
  {
    question: "How do cards work?",
    answer: [
      "Errand reads, searches and fills in without asking. Before it sends, pays or opens a site that you did not name, it stops and shows a card: the site, what will happen, and the exact values. Values that you did not give are marked.",
      "Approve lets that one thing happen, once. Deny ends the run. Always allow stops the asking for that one button on that one site, and you can take it back. A card that nobody answers expires, and nothing is sent.",
    ],
    link: { name: "See what you have allowed", place: "settings/permissions" },
  },
  {
    question: "What leaves this computer?",
    answer: [
      "Only what a run opens, searches for, types or sends in the browser. The model runs here, so your goals and the pages it reads stay here. Errand has no account, no server and no telemetry.",
      "Everything else is off until you switch it on: a model’s download, a webhook, your phone, a mail or calendar account, payments, or a tab that you share with another program. Python is downloaded when it is first needed.",
    ],
    link: { name: "See all that Errand did", place: "activity" },
  },
  {
    question: "A run failed. What now?",
    answer: [
      "Its result says what went wrong, and what had been sent by then. Look at that before you run it again, so that nothing is sent twice.",
      "Often it helps to open the right page first, to give every detail in the goal, or to ask for one thing at a time. If the model keeps losing its way, choose a larger one. If every run fails, run the checks below.",
    ],
    link: { name: "Choose a model", place: "settings/model" },
  },
  {
    question: "A site wants me to sign in.",
    answer: [
      "The run waits with a card that says “Your turn”. Sign in in the browser yourself, or let Errand fill a saved login, which no model sees. Errand’s browser keeps you signed in for the next time. You can also let Errand work in your everyday browser.",
    ],
    link: { name: "Choose a browser", place: "settings/browser" },
  },
  {
    question: "Can Errand use my files, mail or calendar?",
    answer: [
      "Drop a file on the goal box, and the errand can read it, calculate with it or upload it. Mail and calendars need an account in Settings, and are only ever read. A run asks before it first reads them, and again before any of it goes to a site.",
    ],
    link: { name: "Add an account", place: "settings/accounts" },
  },
  {
    question: "Can I lend one site, and not my whole browser?",
    answer: [
      "Yes. Lend copies one site’s sign-in into a place of its own, for a time that you set. A goal, a routine or an MCP client works there, and reaches only the hosts that you allow. When you revoke it or its time is up, the copy is wiped, and your own tab stays signed in.",
    ],
    link: { name: "Lend a site", place: "lend" },
  },
  {
    question: "Can a web page trick Errand?",
    answer: [
      "A page can mislead the model, so the model does not decide what needs a card: Errand’s own code does, and the card shows what would really be sent. Read it, above all the marked values, and deny what you did not ask for.",
    ],
  },
  {
    question: "How do I erase what Errand knows?",
    answer: [
      "Delete a conversation in Chat. Its goals, steps and sites are erased from the disk, and Activity keeps only that something happened, and when. Its files stay in the Space until you delete them there. Settings, under General, can erase everything.",
    ],
  },
];

export function Questions() {
  return (
    <Group title="Questions">
      {questions.map(({ question, answer, link }) => (
        <Fold
          key={question}
          className="w-full rounded-xl px-4 py-3 -outline-offset-2"
          summary={<span className="flex-1 font-medium text-base">{question}</span>}
        >
          <div className="flex flex-col items-start gap-2 px-4 pb-4 text-muted">
            {answer.map((paragraph) => (
              <p key={paragraph}>{paragraph}</p>
            ))}
            {link && (
              <a
                href={`#${link.place}`}
                className="rounded-sm font-medium text-accent text-sm hover:underline"
              >
                {link.name}
              </a>
            )}
          </div>
        </Fold>
      ))}
    </Group>
  );
}
