import type { ChatEvent, ChatStore } from "agentpane";
import { Download, FolderOpen, Play } from "lucide-react";
import { type ChangeEvent, memo, type ReactNode, useState, useSyncExternalStore } from "react";
import { count } from "../../data/wording.js";
import { type Recorder, type Recording, readRecording } from "../recorder.js";

/** A table's rows would swamp the list. The saved file has everything. */
const MOST = { events: 1000, summary: 160, detail: 20_000 };

function save({ question, events }: Recording): void {
  const file = new Blob([JSON.stringify({ question, events })], { type: "application/json" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: "run.json" });
  link.click();
  URL.revokeObjectURL(link.href);
}

const EventRow = memo(function EventRow({ event, start }: { event: ChatEvent; start: number }): ReactNode {
  const [open, setOpen] = useState(false);
  const { type, at = start, cursor, ...fields } = event;
  const detail = open ? JSON.stringify(event, null, 2) : "";
  return (
    <li>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <span className="number">{((at - start) / 1000).toFixed(2)}s</span>
          <strong>{`${type}`}</strong>
          <span>{JSON.stringify(fields).slice(0, MOST.summary)}</span>
        </summary>
        {open && (
          <pre>
            {detail.length > MOST.detail ? `${detail.slice(0, MOST.detail)}\n… Save the run for the rest.` : detail}
          </pre>
        )}
      </details>
    </li>
  );
});

/** Lists a run's events as they reach the store, whatever the protocol. */
export function Inspector({ recorder, store }: { recorder: Recorder; store: ChatStore }): ReactNode {
  const takes = useSyncExternalStore(recorder.subscribe, recorder.getTakes);
  const [chosen, setChosen] = useState<{ id: number; newest: number | undefined }>();
  const [problem, setProblem] = useState("");
  const newest = takes[0]?.id;
  const take = takes.find(({ id }) => id === chosen?.id && chosen.newest === newest) ?? takes[0];

  const open = async ({ target }: ChangeEvent<HTMLInputElement>): Promise<void> => {
    const file = target.files?.[0];
    if (!file) return;
    try {
      void recorder.play(readRecording(await file.text()), store);
      setProblem("");
    } catch (error) {
      setProblem(`${file.name} is not a saved run. ${(error as Error).message}`);
    }
    target.value = "";
  };

  return (
    <div className="inspector">
      <div className="inspector-bar">
        <select
          aria-label="Run"
          disabled={!take}
          value={take?.id}
          onChange={(event) => setChosen({ id: Number(event.target.value), newest })}
        >
          {!take && <option>No runs yet</option>}
          {takes.map(({ id, kind, question, events }) => (
            <option key={id} value={id}>
              {id}. {question} ({kind}, {count(events.length)} events)
            </option>
          ))}
        </select>
        <button
          type="button"
          className="button"
          disabled={!take}
          onClick={() => take && recorder.play({ ...take, events: [...take.events] }, store)}
        >
          <Play size={14} /> Replay
        </button>
        <button type="button" className="button" disabled={!take} onClick={() => take && save(take)}>
          <Download size={14} /> Save
        </button>
        <label className="button">
          <FolderOpen size={14} /> Open
          <input type="file" accept=".json,application/json" onChange={open} />
        </label>
      </div>
      {problem && (
        <p role="alert" className="problem">
          {problem}
        </p>
      )}
      {take ? (
        <ol key={take.id} className="events" aria-label="Events">
          {take.events.slice(0, MOST.events).map((event, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: events are only ever appended
            <EventRow key={index} event={event} start={take.events[0]?.at ?? 0} />
          ))}
          {take.events.length > MOST.events && <li className="note">Save the run for the rest.</li>}
        </ol>
      ) : (
        <p className="note">Ask a question, and its events appear here as they arrive.</p>
      )}
    </div>
  );
}
