import { Laptop, MousePointerClick, ShieldCheck } from "lucide-react";
import { Mark } from "../components/Mark";
import { Point } from "./Point";
import { Step } from "./Step";

export function IntroStep() {
  return (
    <Step
      title="Welcome to Errand"
      about="Say what needs doing on a website, and Errand does it for you."
      figure={
        <div className="mb-2 -ml-1.5">
          <Mark size={72} />
        </div>
      }
    >
      <Point icon={MousePointerClick} title="It does the clicking and typing">
        Book a table, fill in a form, check a price. You can watch, and take over at any time.
      </Point>
      <Point icon={ShieldCheck} title="It asks before anything is sent">
        You see exactly what will go to which site, and you have the last word.
      </Point>
      <Point icon={Laptop} title="Its AI runs on this computer">
        There is no account and no subscription. No AI company sees what you ask.
      </Point>
    </Step>
  );
}
