import { useSignal } from "@preact/signals";
import { engine } from "../state/engine.ts";
import { attempt, tell } from "../state/toast.ts";
import { Button } from "./controls.tsx";
import { focusTitle } from "./sheet.tsx";

/** Asks first, since with no signal a pack or a model cannot be fetched again. */
export function RemoveButton({ id, name }: { id: string; name: string }) {
  const isAsking = useSignal(false);
  const toggle = () => {
    isAsking.value = !isAsking.value;
  };
  const remove = async () => {
    await engine.remove(id);
    tell(`Removed ${name}`);
    focusTitle();
  };
  return (
    <>
      <Button aria-label={`${isAsking.value ? "Keep" : "Remove"} ${name}`} onClick={toggle}>
        {isAsking.value ? "Keep" : "Remove"}
      </Button>
      {isAsking.value && (
        <Button look="danger" onClick={() => attempt(remove)}>
          Delete from this device
        </Button>
      )}
    </>
  );
}
