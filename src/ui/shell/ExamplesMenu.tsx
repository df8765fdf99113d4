import { EXAMPLE_GROUPS } from "../../lessons/examples.ts";
import { Menu, MenuGroup, MenuItem } from "../controls/Menu.tsx";
import { MenuButton } from "../controls/MenuButton.tsx";
import { openDocument } from "../session/session.ts";

export function ExamplesMenu() {
  return (
    <Menu trigger={<MenuButton>Examples</MenuButton>}>
      {EXAMPLE_GROUPS.map(({ label, examples }) => (
        <MenuGroup key={label} label={label}>
          {examples.map((example) => (
            <MenuItem key={example.title} onSelect={() => openDocument(example)}>
              {example.title}
            </MenuItem>
          ))}
        </MenuGroup>
      ))}
    </Menu>
  );
}
