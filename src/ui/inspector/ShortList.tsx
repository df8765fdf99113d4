import { useState, type ReactNode } from "react";
import { Button } from "../controls/Button.tsx";
import styles from "./inspector.module.css";

const FIRST_SHOWN = 6;
const MORE_AT_A_TIME = 50;

/** The first few items, and more on request. */
export function ShortList<T>({ items, children }: { items: T[]; children(item: T): ReactNode }) {
  const [count, setCount] = useState(FIRST_SHOWN);
  const more = Math.min(items.length - count, MORE_AT_A_TIME);
  return (
    <>
      <ul className={styles.list}>
        {items.slice(0, count).map((item, index) => (
          <li key={index}>{children(item)}</li>
        ))}
      </ul>
      {more > 0 && (
        <Button variant="quiet" size="small" onClick={() => setCount(count + more)}>
          Show {more} more
        </Button>
      )}
    </>
  );
}
