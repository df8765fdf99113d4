import { Link2 } from "lucide-react";
import { Popover } from "radix-ui";
import { Button } from "../controls/Button.tsx";
import { useStore } from "../store/store.ts";
import { LinkPanel } from "./LinkPanel.tsx";
import styles from "./share.module.css";

export function CopyLink() {
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button variant="primary" icon={Link2}>
          Copy link
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className={styles.popover} aria-label="Link" align="end" sideOffset={8} collisionPadding={8}>
          <ShownLink />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function ShownLink() {
  const document = useStore((state) => state.document);
  return <LinkPanel document={document} />;
}
