// Keeps taught examples in this browser. Python asks for changes; it never sends a whole list,
// so one tab cannot overwrite what another has taught.
const KEY = "knn-digits.taught.v1";

export default function ({ data, setStateValue }) {
  const read = () => (localStorage.getItem(KEY) ?? "").split("\n").filter(Boolean);
  const sync = () => {
    try {
      const before = read();
      const entries = [...new Set([...before, ...data.add])].filter((e) => !data.remove.includes(e));
      if (entries.join() !== before.join()) localStorage.setItem(KEY, entries.join("\n"));
      const unsettled = data.add.length + data.remove.length > 0;
      if (unsettled || entries.join() !== data.known.join()) {
        setStateValue("stored", { entries, serial: data.serial });
      }
    } catch {
      if (!data.blocked) setStateValue("stored", { blocked: true });
    }
  };
  window.onstorage = (event) => {
    if (event.key === KEY || event.key === null) sync();
  };
  sync();
  return () => (window.onstorage = null);
}
