import icon from "../../../build/appicon.svg";

/** Errand's mark, which is also the app's icon. */
export function Mark({ size }: { size: number }) {
  return <img src={icon} alt="" width={size} height={size} draggable={false} />;
}
